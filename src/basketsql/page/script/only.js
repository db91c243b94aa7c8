// A mark in a chart leads to a table with just that mark's products.

import * as address from "script/address";
import { isolated, link, paragraph } from "script/elements";
import { between, joint } from "script/names";

export function only(part, rows) {
  const keys = address.getAll("only");
  if (!keys.length) return { rows };
  const codes = keys.map((key) => part.codes.get(key));
  const wanted = String(codes.toSorted((a, b) => a - b));
  const names = between(
    keys.map((key, place) => isolated(part.names[codes[place]] ?? key)),
    () => joint("+"),
  );
  return {
    rows: rows.filter((row) => row.items.length === codes.length && String(row.items) === wanted),
    note: paragraph(
      "Only ",
      names,
      ". ",
      part.segment >= 0 && [link(address.changed({ segment: null }), "Compare all segments"), " · "],
      link(address.changed({ only: null, every: null }), "Show everything"),
    ),
  };
}
