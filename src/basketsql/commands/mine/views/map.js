// A theme as a picture: products are dots, and findings are the lines between them.

import { place } from "commands/mine/views/placing";
import { COLOURS, chart, label } from "script/chart";
import { counted, times } from "script/format";
import { productAddress, rowsAddress, sideText } from "script/names";

const CELL_WIDTH = 112;
const ROW_HEIGHT = 104;
// Marks that cannot be seen lie along a line, so that all of it can be clicked.
const ALONG = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];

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
  const links = linksOf(codes, kept);
  const most = Math.max(...kept.map((row) => row.count));
  const colour = COLOURS[(kept[0].theme - 1) % COLOURS.length];
  const figure = (width) => {
    const weighted = links.map(({ a, b, row }) => [a, b, 1 + row.count / most]);
    const { spots, columns } = place(codes.length, weighted, Math.max(2, Math.floor(width / CELL_WIDTH)));
    const along = (a, b, way) => ALONG.map((share) => spots[a][way] + share * (spots[b][way] - spots[a][way]));
    const lines = links.map(({ a, b, row }) => ({
      x: [spots[a].x, spots[b].x],
      y: [spots[a].y, spots[b].y],
      mode: "lines",
      hoverinfo: "skip",
      opacity: 0.45,
      line: { color: colour, width: 1 + 7 * Math.sqrt(row.count / most) },
    }));
    const story = (row) =>
      `${label(sideText(part, row.items))}<br>${counted(row.count, "basket")}, ${times(row.adjusted_lift)} expected`;
    const handles = {
      name: "findings",
      mode: "markers",
      marker: { size: 12, opacity: 0, color: colour },
      x: links.flatMap(({ a, b }) => along(a, b, "x")),
      y: links.flatMap(({ a, b }) => along(a, b, "y")),
      hovertext: links.flatMap(({ row }) => ALONG.map(() => story(row))),
      customdata: links.flatMap(({ row }) => ALONG.map(() => rowsAddress(part, "rules", row))),
    };
    const letters = Math.floor(width / (columns + 0.3) / 7.6);
    const dots = {
      name: "products",
      mode: "markers+text",
      marker: { size: 17, color: colour },
      textposition: "bottom center",
      textfont: { size: 11 },
      cliponaxis: false,
      x: spots.map(({ x }) => x),
      y: spots.map(({ y }) => y),
      text: codes.map((code) => label(part.names[code], letters, 3)),
      hovertext: codes.map((code) => label(part.names[code])),
      customdata: codes.map((code) => productAddress(part, code, { segment: part.segmentOf(kept[0]) })),
    };
    const hidden = { visible: false, fixedrange: true };
    const [top, bottom] = [Math.min(...dots.y) - 0.2, Math.max(...dots.y) + 0.55];
    const layout = {
      height: Math.max(110, ROW_HEIGHT * (bottom - top)),
      margin: { t: 0, r: 0, b: 0, l: 0 },
      xaxis: { ...hidden, range: [-0.62, columns - 0.38] },
      yaxis: { ...hidden, range: [bottom, top] },
    };
    return { traces: [...lines, handles, dots], layout };
  };
  return chart(`A map of ${sideText(part, codes)}`, figure);
}
