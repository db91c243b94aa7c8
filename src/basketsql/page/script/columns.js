// The columns that several tables have, each with what it means.

import * as address from "script/address";
import { isolated, link } from "script/elements";
import { percent, times, twoPlaces, whole } from "script/format";
import { product, side, sideText } from "script/names";

export const number = (key, title, meaning, format = whole) => ({
  key,
  title,
  meaning,
  isNumber: true,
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

export const sides = (part) => [listed(part, "antecedent", "Baskets with"), listed(part, "consequent", "Also hold")];

export const segment = (part) =>
  part.showsSegments && {
    key: "segment",
    title: part.by.join(", "),
    isLabelled: true,
    value: part.segmentOf,
    draw: (row) => link(address.changed({ segment: part.segmentOf(row) }), isolated(part.segmentOf(row))),
  };

export const ifThere = (part, table, ...columns) => columns.filter((column) => part.has(table, column.key));

export const COUNT = number("count", "Baskets", "that hold them all");
export const SUPPORT = number("support", "Support", "share of all baskets", percent);
export const CONFIDENCE = number("confidence", "Confidence", "how often the first brings the second", percent);
export const LIFT = number("lift", "Lift", "times as often as in all baskets", times);
export const CAUTIOUS_LIFT = number("lift_low", "Cautious lift", "marked down if baskets are few", times);
export const ADJUSTED_LIFT = number("adjusted_lift", "Times expected", "allowing for basket size", times);
export const CUSTOMERS = number("customers", "Customers", "different people who bought it");
export const money = (key, title, meaning) => number(key, title, meaning, twoPlaces);
