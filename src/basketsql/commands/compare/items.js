// The products that grew or shrank.

import { both, periodName } from "commands/compare/periods";
import * as address from "script/address";
import * as columns from "script/columns";
import { badge, card, heading, link, quiet, sentence, sentences, subheading } from "script/elements";
import { counted, times, twoPlaces, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { product } from "script/names";
import { table } from "script/table";
import { place } from "script/telling";
import { capital } from "script/words";

const TOLD = 5;

function toldItem(part, row) {
  const growth =
    row.growth === null ? `in no ${part.unit}` : `${twoPlaces(row.growth)} times its share of ${part.units}`;
  return sentence(
    [badge(row.change), part.showsSegments && place(part, row), product(part, row.item)],
    `${capital(growth)} ${periodName(part, "before")} (${whole(row.count_before)}, then ${counted(row.count_after, part.unit)}).`,
  );
}

export function items(part) {
  const rows = part.rows("items");
  const first = (change) => rows.filter((row) => row.change === change).slice(0, TOLD);
  return card(
    subheading(`${capital(part.noun)}s that grew or shrank`),
    !part.tables.items
      ? quiet("This result is from an earlier version, which did not keep them.")
      : quiet(
          rows.length ? `${whole(rows.length)} changed by more than chance. ` : "None changed by more than chance.",
          rows.length > 0 && link(address.of("changes", { items: 1 }), "See them all"),
        ),
    sentences([...first("grew"), ...first("shrank")].map((row) => toldItem(part, row))),
  );
}

export const allItems = (part) => [
  heading(`${capital(part.noun)}s that grew or shrank`),
  quiet(link(address.of("changes"), "All changes")),
  table({
    id: "items",
    noun: `${part.noun}s`,
    usualOrder: "the clearest change first",
    part,
    rows: part.rows("items"),
    itemsOf: (row) => [row.item],
    missing: () => firstOnly(part, "items", `${part.noun}s`, "the clearest"),
    columns: [
      columns.segment(part),
      columns.named(part, "item", "Name"),
      columns.text("change", "Change"),
      columns.number("growth", "Growth", `in its share of ${part.units}; blank if it is new`, times),
      both(part, "count", capital(part.units)),
    ],
  }),
];
