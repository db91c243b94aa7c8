// The list of products, and each product's page with all its companions.

import * as address from "script/address";
import * as columns from "script/columns";
import { card, heading, isolated, link, notice, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly, isCut } from "script/lacking";
import { table } from "script/table";
import { findings, terms } from "script/telling";

const FINDINGS = 4;
const LEAVING_OUT = [
  "exclude",
  "max_item_support",
  "min_customers",
  "one_per",
  "containing",
  "max_support_gap",
  "target",
  "most_frequent",
];

function otherLimits({ options }) {
  const names = [
    ...LEAVING_OUT.filter((name) => name in options),
    ...(options.max_length === "1" ? ["max_length"] : []),
  ];
  return names.length > 0 && `The run also leaves some out, through ${names.join(" and ")}.`;
}

function list(part) {
  const rows = part
    .rows("products")
    .map((row) => ({ ...row, support: row.count / part.segments[row.segment].baskets }));
  return [
    heading(`What goes with ${part.noun === "item" ? "an item" : "a product"}`),
    quiet("Choose one to see all its companions. Those too rare for the threshold are not listed."),
    table({
      id: "products",
      noun: `${part.noun}s`,
      usualOrder: "the best sellers first",
      part,
      rows,
      itemsOf: (row) => [row.item],
      missing: () => firstOnly(part, "products", `${part.noun}s`, "the best sellers"),
      columns: [
        columns.segment(part),
        columns.named(part, "item", "Name"),
        { ...columns.COUNT, meaning: "that hold it" },
        columns.SUPPORT,
        columns.number("companions", "Companions", "often enough in the same basket"),
      ],
    }),
  ];
}

function standing(part, own) {
  if (part.showsSegments) return `It is frequent in ${counted(own.length, "segment")}. Each row is for one of them.`;
  const { baskets, threshold } = part.segments[own[0].segment];
  const reach = threshold ? ` A companion shares at least ${counted(threshold, "basket")} with it.` : "";
  return `It is in ${whole(own[0].count)} of ${whole(baskets)} baskets (${percent(own[0].count / baskets)}).${reach}`;
}

function companions(part, code, own) {
  const rows = part
    .rows("pairs")
    .filter((row) => row.item === code)
    .sort((a, b) => b.count - a.count);
  const total = own.reduce((sum, row) => sum + row.companions, 0);
  if (!total && !rows.length) {
    const where = part.segment < 0 ? "" : " in this segment";
    const cause = own.length
      ? `It has no companions${where}.`
      : `It is not listed${where}: it is too rare, or the run left it out.`;
    return notice(
      own.length || !isCut(part, "products")
        ? cause
        : `This page holds only the best sellers, and it is not among them${where}.`,
      part.segment >= 0 && [" ", link(address.changed({ segment: null }), "See it in all segments")],
    );
  }
  return table({
    id: "companions",
    noun: "companions",
    usualOrder: "the commonest first",
    part,
    rows,
    itemsOf: (row) => [row.other],
    missing: () =>
      rows.length < total &&
      `This page holds ${whole(rows.length)} of its ${whole(total)} companions: the commonest, and those with the highest lift.`,
    columns: [
      columns.segment(part),
      columns.named(part, "other", "Companion"),
      { ...columns.COUNT, meaning: "that hold both" },
      columns.SUPPORT,
      { ...columns.CONFIDENCE, meaning: `share of this ${part.noun}’s baskets` },
      columns.LIFT,
      columns.CAUTIOUS_LIFT,
    ],
  });
}

export function view(part) {
  const key = address.get("product");
  if (key === null) return list(part);
  const code = part.codes.get(key);
  const own = part.rows("products").filter((row) => row.item === code);
  const found = part.rows("findings").filter((row) => row.items.includes(code));
  return [
    heading(isolated(part.names[code] ?? key)),
    own.length > 0 && paragraph(standing(part, own)),
    quiet(
      link(address.of("products"), `All ${part.noun}s`),
      " · ",
      link(address.of("rules", { with: key }), "Its rules"),
    ),
    found.length > 0 &&
      card(
        subheading("What stands out"),
        terms(part),
        findings(part, found.slice(0, FINDINGS)),
        found.length > FINDINGS &&
          quiet(link(address.of("findings", { with: key }), `All ${whole(found.length)} of its findings`)),
      ),
    subheading("Companions"),
    otherLimits(part) && quiet(otherLimits(part)),
    companions(part, code, own),
  ];
}
