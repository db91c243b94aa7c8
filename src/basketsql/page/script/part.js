// One command's result: its names, its segments, and its tables as rows.

import * as address from "script/address";
import { plainName, unitOf } from "script/words";

const Z = 1.96;

// The same formulas as in the database, from the same counts.
function addMeasures(row, left, right, total) {
  const share = right / total;
  const spread = Z * Math.sqrt((row.count * (left - row.count)) / left + (Z * Z) / 4);
  row.support = row.count / total;
  row.confidence = row.count / left;
  row.lift = row.confidence / share;
  row.lift_low = (row.count + (Z * Z) / 2 - spread) / (left + Z * Z) / share;
}

export class Part {
  #rows = new Map();

  // `own` is the command's tabs.js.
  constructor(command, contents, own) {
    Object.assign(this, contents, { command, own });
    this.keys = this.keys.map((key, code) => (key === 0 ? this.names[code] : key));
    this.codes = new Map(this.keys.map((key, code) => [key, code]));
    this.names = this.names.map((name) => plainName(name, this));
    this.noun = this.layout === "attributes" ? "trait" : "product";
    this.unit = unitOf(this);
    this.units = `${this.unit}s`;
  }

  total = (table) => this.tables[table]?.total ?? 0;
  has = (table, column) => column in (this.tables[table]?.columns ?? {});

  // The chosen segment's place, or -1 for all of them.
  get segment() {
    const chosen = address.get("segment");
    return this.by.length ? this.segments.findIndex((each) => each.name === chosen) : -1;
  }

  get showsSegments() {
    return this.by.length > 0 && this.segment < 0;
  }

  segmentOf = (row) => (this.by.length ? this.segments[row.segment].name : null);

  all(table) {
    if (!this.#rows.has(table)) this.#rows.set(table, this.#read(table));
    return this.#rows.get(table);
  }

  rows(table) {
    const { segment } = this;
    return segment < 0 ? this.all(table) : this.all(table).filter((row) => row.segment === segment);
  }

  #read(table) {
    const columns = Object.entries(this.tables[table]?.columns ?? { segment: [] });
    return columns[0][1].map((_, place) => {
      const row = {};
      for (const [name, values] of columns) row[name] = values[place];
      if (row.antecedent) row.items = [row.antecedent, row.consequent ?? []].flat(2).sort((a, b) => a - b);
      if (row.items) row.itemset = `${row.segment}:${row.items}`;
      const total = this.segments[row.segment]?.baskets;
      if (row.antecedent_count) addMeasures(row, row.antecedent_count, row.consequent_count, total);
      if (row.item_count) addMeasures(row, row.item_count, row.other_count, total);
      if (row.expected) row.adjusted_lift = row.count / row.expected;
      return row;
    });
  }
}

export function grouped(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (groups.has(key)) groups.get(key).push(row);
    else groups.set(key, [row]);
  }
  return groups;
}
