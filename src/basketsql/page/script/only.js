// A link can lead to the rows of just some products (`only`), or to all that hold one (`with`), `in` a segment.

import * as address from "script/address";
import { isolated, link, paragraph } from "script/elements";
import { between, joint } from "script/names";

export function only(part, rows) {
  const isExact = address.get("only") !== null;
  const keys = address.getAll(isExact ? "only" : "with");
  if (!keys.length) return { rows };
  const codes = keys.map((key) => part.codes.get(key));
  const wanted = String(codes.toSorted((a, b) => a - b));
  const fits = isExact
    ? ({ items }) => items.length === codes.length && String(items) === wanted
    : ({ items }) => codes.every((code) => items.includes(code));
  const names = between(
    keys.map((key, place) => isolated(part.names[codes[place]] ?? key)),
    () => joint("+"),
  );
  const segment = address.get("in");
  return {
    isExact,
    rows: rows.filter((row) => fits(row) && (segment === null || part.segmentOf(row) === segment)),
    note: paragraph(
      isExact ? "Only " : "Only those with ",
      names,
      segment !== null && [", in ", isolated(segment)],
      ". ",
      (part.segment >= 0 || segment !== null) && [
        link(address.changed({ segment: null, in: null }), "Compare all segments"),
        " · ",
      ],
      link(address.changed({ only: null, with: null, in: null, every: null }), "Show everything"),
    ),
  };
}
