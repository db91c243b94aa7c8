// The list of products, and each product's page with all its companions.

import * as address from "script/address";
import * as columns from "script/columns";
import { card, heading, isolated, link, notice, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly, isCut, notChosen } from "script/lacking";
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
  "min_length",
];

export const otherLimits = ({ options }) => LEAVING_OUT.some((name) => name in options) || options.max_length === "1";

// Raw lift leads only in a result that has nothing better.
export function multipliers(part, hasAdjusted) {
  const raw = [columns.support(part), ...columns.lifts(part.units)];
  return hasAdjusted ? [columns.ADJUSTED_LIFT, ...raw.map(columns.extra)] : raw;
}

function list(part) {
  const rows = part
    .rows("products")
    .map((row) => ({ ...row, support: row.count / part.segments[row.segment].baskets }));
  return [
    heading(`What goes with a ${part.noun}`),
    quiet(`Choose one to see its companions: the ${part.noun}s that are in the same ${part.units}.`),
    table({
      id: "products",
      noun: part.showsSegments ? `rows, one for each ${part.noun} in each segment` : `${part.noun}s`,
      usualOrder: "the commonest first",
      part,
      rows,
      itemsOf: (row) => [row.item],
      missing: () => firstOnly(part, "products", `${part.noun}s`, "the commonest"),
      columns: [
        columns.segment(part),
        columns.named(part, "item", "Name"),
        columns.count(part, "that have it"),
        columns.support(part),
        columns.number("companions", "Companions", `often enough in the same ${part.unit}`),
      ],
    }),
  ];
}

function standing(part, own) {
  if (part.showsSegments) return `It is frequent in ${counted(own.length, "segment")}. Each row is for one of them.`;
  const { baskets } = part.segments[own[0].segment];
  return `It is in ${whole(own[0].count)} of ${counted(baskets, part.unit)} (${percent(own[0].count / baskets)}).`;
}

function companions(part, code, own) {
  const rows = part
    .rows("pairs")
    .filter((row) => row.item === code)
    .sort((a, b) => b.count - a.count);
  const total = own.reduce((sum, row) => sum + row.companions, 0);
  if (notChosen(part, code)) return notice(notChosen(part, code));
  if (!total && !rows.length) {
    const where = part.segment < 0 ? "" : " in this segment";
    const cause = own.length
      ? `It has no companions${where}.`
      : `It is not listed${where}: it is too rare, or the run left it out.`;
    return notice(
      own.length || !isCut(part, "products")
        ? cause
        : `This page holds only the commonest, and it is not among them${where}.`,
      part.segment >= 0 && [" ", link(address.changed({ segment: null }), "See it in all segments")],
    );
  }
  return table({
    id: "companions",
    of: part.names[code],
    noun: "companions",
    usualOrder: "the commonest first",
    part,
    rows,
    itemsOf: (row) => [row.other],
    missing: () =>
      rows.length < total &&
      `This page holds ${whole(rows.length)} of its ${whole(total)} companions: the commonest, and the strongest. Ask for a report on just this ${part.noun} to see them all.`,
    columns: [
      columns.segment(part),
      columns.named(part, "other", "Companion"),
      columns.count(part, "that have both"),
      { ...columns.CONFIDENCE, meaning: `share of this ${part.noun}’s ${part.units}` },
      multipliers(part, part.has("pairs", "expected")),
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
    otherLimits(part) && quiet("The run’s options leave some out. About lists them."),
    companions(part, code, own),
  ];
}
