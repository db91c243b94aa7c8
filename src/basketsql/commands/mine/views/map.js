// A theme as a picture. Its products stand one under another, so that every name is whole, and its findings are the
// arcs beside them, which pass no other product.

import { COLOURS } from "script/chart";
import { element, isolated, shape } from "script/elements";
import { counted, times } from "script/format";
import { productAddress, rowsAddress, sideText } from "script/names";

// The strongest findings, as many as need no more than so many products.
export function drawable(findings, most) {
  const codes = new Set();
  const kept = findings.filter((row) => {
    if (new Set([...codes, ...row.items]).size > most) return false;
    for (const code of row.items) codes.add(code);
    return true;
  });
  return { codes: [...codes], kept };
}

function linksOf(codes, findings) {
  const links = new Map();
  for (const row of findings) {
    const ends = row.items.map((code) => codes.indexOf(code));
    for (const [at, a] of ends.entries()) {
      for (const b of ends.slice(at + 1)) if (!links.has(`${a} ${b}`)) links.set(`${a} ${b}`, { a, b, row });
    }
  }
  return [...links.values()];
}

export function themeMap(part, { codes, kept }) {
  const most = Math.max(...kept.map((row) => row.count));
  const arcs = linksOf(codes, kept).map(({ a, b, row }) => {
    const span = Math.abs(a - b);
    const width = 95 * (span / Math.max(3, codes.length - 1)) ** 0.7;
    const d = `M 100 ${Math.min(a, b) + 0.5} a ${width} ${span / 2} 0 0 0 0 ${span}`;
    return shape(
      "a",
      { href: rowsAddress(part, "rules", row) },
      shape(
        "title",
        null,
        `${sideText(part, row.items)}: ${counted(row.count, part.unit)}, ${times(row.adjusted_lift)} expected`,
      ),
      shape("path", { d, class: "handle" }),
      shape("path", { d, "stroke-width": 1 + 6 * Math.sqrt(row.count / most) }),
    );
  });
  const names = codes.map((code) => {
    const href = productAddress(part, code, { segment: part.segmentOf(kept[0]) });
    return element("li", null, element("a", { class: "name", href }, isolated(part.names[code])));
  });
  return element(
    "div",
    { class: "map", style: `--colour: ${COLOURS[(kept[0].theme - 1) % COLOURS.length]}` },
    element("div", null, shape("svg", { viewBox: `0 0 100 ${codes.length}`, preserveAspectRatio: "none" }, arcs)),
    element("ul", null, names),
  );
}
