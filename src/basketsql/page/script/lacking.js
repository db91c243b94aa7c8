// Says what a table lacks, where a result was too large for one page.

import { whole } from "script/format";

export const isCut = (part, table) => part.all(table).length < part.total(table);

export const held = (part, table, noun) =>
  `This page holds ${whole(part.all(table).length)} of the ${whole(part.total(table))} ${noun}`;

export const byEachMeasure = (part, table, noun, also = "") =>
  isCut(part, table) &&
  `${held(part, table, noun)}: the ${whole(part.tables[table].top)} highest by each figure${also}. ` +
    "Beyond those, and with a search, a filter or a segment, rows may be missing.";

export const notChosen = (part, code) =>
  part.chosen.length > 0 &&
  !part.chosen.includes(code) &&
  `This page was made for other ${part.noun}s, and lacks this one’s figures.`;

export const firstOnly = (part, table, noun, which) => isCut(part, table) && `${held(part, table, noun)}: ${which}.`;
