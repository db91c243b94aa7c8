// The columns that several tables have, each with what it means.

import * as address from "script/address";
import { isolated, link } from "script/elements";
import { percent, times, twoPlaces, whole } from "script/format";
import { product, side, sideText } from "script/names";
import { capital, spaced } from "script/words";

export const number = (key, title, meaning, format = whole) => ({
  key,
  title,
  meaning,
  isNumber: true,
  format,
  value: (row) => row[key],
  draw: (row) => (row[key] === null || row[key] === undefined ? null : format(row[key])),
  // A limit on a share is typed as a percentage.
  unit: format === percent ? 100 : 1,
});

export const text = (key, title, meaning) => ({
  key,
  title,
  meaning,
  isLabelled: true,
  value: (row) => row[key],
  draw: (row) => row[key] && isolated(row[key]),
});

export const named = (part, key, title) => ({
  key,
  title,
  value: (row) => part.names[row[key]],
  draw: (row) => product(part, row[key]),
});

export const listed = (part, key, title, draw = side) => ({
  key,
  title,
  isLabelled: true,
  value: (row) => sideText(part, row[key]),
  draw: (row) => draw(part, row[key]),
});

export const sides = (part) => [
  listed(part, "antecedent", `${capital(part.units)} with`),
  listed(part, "consequent", part.options.target || part.noun === "trait" ? "Also have" : "Also hold"),
];

export const segment = (part) =>
  part.showsSegments && {
    key: "segment",
    title: capital(spaced(part.by.join(", "))),
    isLabelled: true,
    value: part.segmentOf,
    draw: (row) => link(address.changed({ segment: part.segmentOf(row) }), isolated(part.segmentOf(row))),
  };

export const ifThere = (part, table, ...columns) => columns.filter((column) => part.has(table, column.key));

// It is shown only to those who ask for more figures, or who sort or filter by it.
export const extra = (column) => ({ ...column, isExtra: true });

export const count = (part, meaning = "that have them all") => number("count", capital(part.units), meaning);
export const support = (part) => number("support", "Share", `of all ${part.units}`, percent);
export const CONFIDENCE = number("confidence", "Confidence", "how often the first comes with the second", percent);
export const ADJUSTED_LIFT = number("adjusted_lift", "Times expected", "against what is allowed for above", times);
export const lifts = (units) => [
  number("lift", "Raw lift", `times as often as in all ${units}, allowing for nothing`, times),
  number("lift_low", "Cautious raw lift", `marked down if ${units} are few`, times),
];
export const CUSTOMERS = number("customers", "Customers", "different people behind it");
export const money = (key, title, meaning) => number(key, title, meaning, twoPlaces);
