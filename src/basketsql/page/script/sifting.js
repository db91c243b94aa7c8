// Picks and orders a table's rows, as its settings in the address say.

import * as address from "script/address";
import { searcher } from "script/search";

const byText = new Intl.Collator("en", { numeric: true }).compare;

// A page's first table has the plain names, and any other has its id in front.
export const settingsOf = ({ id, isSecond }) => {
  const named = (name) => (isSecond ? `${id}.${name}` : name);
  return {
    get: (name) => address.get(named(name)),
    note: (changes, isStep) =>
      address.note(Object.fromEntries(Object.entries(changes).map(([name, value]) => [named(name), value])), isStep),
  };
};

export function limitsOf(columns, settings) {
  return columns
    .filter((column) => column.isNumber)
    .flatMap((column) =>
      ["min", "max"].map((end) => ({ column, end, at: Number.parseFloat(settings.get(`${end}.${column.key}`)) })),
    )
    .filter(({ at }) => !Number.isNaN(at));
}

// A figure meets a limit as it is, or as it is shown: 67.26% is shown as 67.3%.
function meets(row, { column, end, at }) {
  const value = column.value(row);
  if (value === null || value === undefined) return false;
  const over = value * column.unit - at;
  if (end === "min" ? over >= 0 : over <= 0) return true;
  const shown = Math.abs(over) <= 0.5 ? Number(column.format(value).replace(/[^\d.-]/g, "")) : Number.NaN;
  return end === "min" ? shown >= at : shown <= at;
}

export function sortOf(columns, settings) {
  const column = columns.find(({ key }) => key === settings.get("sort"));
  return column && { column, isDescending: settings.get("order") !== "up" };
}

function sorted(found, { column, isDescending }) {
  for (const each of found) each.key = column.value(each.row) ?? null;
  const compare = column.isNumber ? (a, b) => (a === b ? 0 : a - b) : byText;
  const sign = isDescending ? -1 : 1;
  return found.sort((a, b) =>
    a.key === null || b.key === null ? (a.key === null) - (b.key === null) : sign * compare(a.key, b.key),
  );
}

// Each of the answer is { row, closeness }. Rows that tie stay in the order in which they came.
export function sift({ part, rows, columns, itemsOf, hasItemsets }, settings) {
  const limits = limitsOf(columns, settings);
  const query = settings.get("search")?.trim();
  const closenessOf = query && itemsOf ? searcher(query, part.names, part.keys) : () => 0;
  let found = [];
  for (const row of rows) {
    const closeness = limits.every((limit) => meets(row, limit)) ? closenessOf(itemsOf?.(row), row) : -1;
    if (closeness >= 0) found.push({ row, closeness });
  }
  const sort = sortOf(columns, settings);
  if (sort) found = sorted(found, sort);
  else if (query) found.sort((a, b) => a.closeness - b.closeness);
  if (!hasItemsets || settings.get("every")) return { found, matching: found.length };
  const seen = new Set();
  return { found: found.filter(({ row }) => !seen.has(row.itemset) && seen.add(row.itemset)), matching: found.length };
}
