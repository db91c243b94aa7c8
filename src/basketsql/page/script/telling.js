// Findings in plain sentences, and the themes that they fall into.

import * as address from "script/address";
import { badge, isolated, link, quiet, sentence, sentences } from "script/elements";
import { about, counted, day, percent, twoPlaces } from "script/format";
import { between, inWords, rowsAddress } from "script/names";
import { grouped } from "script/part";
import { listOf, spaced } from "script/words";

// A bare number says nothing without its column's name.
export function place(part, row) {
  const name = part.segmentOf(row);
  return [
    (part.by.length > 1 || !/^\p{L}/u.test(name) || /^(true|false)$/.test(name)) && [
      isolated(spaced(part.by.join(", "))),
      " ",
    ],
    isolated(name),
    ": ",
  ];
}

export function finding(part, row, more) {
  const elsewhere = row.elsewhere_lift
    ? `elsewhere it is ${twoPlaces(row.elsewhere_lift)} times`
    : `no ${part.unit} elsewhere has it`;
  const facts = [
    row.customers !== undefined && counted(row.customers, "customer"),
    typeof row.excess_value === "number" && `${twoPlaces(row.excess_value)} in extra sales`,
    row.is_seasonal && `${percent(row.peak_share)} of them in the four weeks from ${day(row.peak_start)}`,
    more,
  ];
  return sentence(
    [
      newItemsets(part).has(row.itemset) && badge("New"),
      row.is_seasonal && badge("Seasonal"),
      part.showsSegments && place(part, row),
      percent(row.confidence),
      ` of ${part.units} with `,
      inWords(part, row.antecedent),
      part.options.target || part.noun === "trait" ? " also have " : " also hold ",
      inWords(part, row.consequent),
      ".",
    ],
    [
      link(rowsAddress(part, "rules", row), counted(row.count, part.unit)),
      `, ${twoPlaces(row.adjusted_lift)} times the ${about(row.expected)} expected`,
      row.is_distinctive && `; ${elsewhere}`,
      facts.filter(Boolean).map((fact) => ` · ${fact}`),
    ],
  );
}

export const findings = (part, rows) => sentences(rows.map((row) => finding(part, row)));

export function newItemsets(part) {
  const last = part.history?.runs.length - 1;
  part.newItemsets ??= new Set(
    part
      .all("history")
      .filter((point) => point.is_new && point.run === last)
      .map((point) => {
        const { segment, items } = part.all("courses")[point.course];
        return `${segment}:${items.toSorted((a, b) => a - b)}`;
      }),
  );
  return part.newItemsets;
}

// What the expected counts allow for.
export function causes({ options, columns, layout, noun }) {
  const usual = [`how common each ${noun} is`, ...(layout === "attributes" ? [] : ["the size of the basket"])];
  return listOf([
    ...(options.target ? ["simpler rules"] : usual),
    ...(options.time ? ["the date"] : []),
    ...columns.allow_for.map((name) => `the ${spaced(name ?? "value of another column")}`),
  ]);
}

export const terms = (part) =>
  quiet(
    `“Expected” is how many ${part.units} would have them together if what is allowed for were the only cause.`,
    part.has("findings", "excess_value") &&
      ` “Extra sales” is the sales of the sentence’s last ${part.noun}, in the ${part.units} above that number. It describes the past, and promises nothing.`,
  );

// Each theme of these findings, with its strongest first.
export const themesOf = (rows) => [
  ...grouped(
    rows.filter((row) => row.theme !== null),
    (row) => row.theme,
  ).values(),
];

export function themeName(part, rows) {
  const codes = [...new Set(rows.flatMap((row) => row.items))];
  const names = between(
    codes.slice(0, 3).map((code) => isolated(part.names[code])),
    () => " · ",
  );
  return [names, codes.length > 3 && ` and ${codes.length - 3} more`];
}

export const themeAddress = (part, rows) =>
  address.of("themes", { theme: rows[0].theme, segment: part.segmentOf(rows[0]) });
