// Every rule, with a chart of those that the table has found.

import { multipliers, otherLimits } from "commands/mine/views/products";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { card, heading, notice, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, times, whole } from "script/format";
import { byEachMeasure, firstOnly, isCut } from "script/lacking";
import { rowsAddress, sideText } from "script/names";
import { only } from "script/only";
import { searcher } from "script/search";
import { table } from "script/table";
import { findings } from "script/telling";
import { capital } from "script/words";

const DOTS = 400;
const TOLD = 8;

// A longer rule is mostly a shorter one and a bystander, so the short ones come before it.
function prepare(part) {
  const ranks = new Map(part.all("findings").map((row, place) => [`${row.itemset}>${row.consequent}`, place + 1]));
  const found = new Map(part.all("findings").map((row) => [row.itemset, row.adjusted_lift]));
  const pairs = new Map(part.all("pairs").map((row) => [`${row.segment}:${row.item},${row.other}`, row.adjusted_lift]));
  const rules = part.all("rules");
  for (const row of rules) {
    const [one, other, more] = row.items;
    row.place = (found.has(row.itemset) && ranks.get(`${row.itemset}>${row.consequent}`)) || 1e9 + row.items.length;
    row.adjusted_lift = found.get(row.itemset) ?? row.adjusted_lift;
    if (more === undefined) row.adjusted_lift ??= pairs.get(row.itemset) ?? pairs.get(`${row.segment}:${other},${one}`);
  }
  rules.sort((a, b) => a.place - b.place || b.lift_low - a.lift_low);
  part.hasAdjusted = rules.some((row) => row.adjusted_lift);
}

function missing(part, search) {
  const but = part.hasAdjusted && !part.has("rules", "adjusted_lift") ? " but “Times expected”" : "";
  const general = byEachMeasure(part, "rules", "rules", `${but}, and the best of each ${part.noun}`);
  if (!(general && search?.trim())) return general;
  const closenessOf = searcher(search, part.names, part.keys);
  const named = part.rows("products").filter((row) => closenessOf([row.item]) === 1);
  if (!named.length) return general;
  const total = named.reduce((sum, row) => sum + (row.item === named[0].item ? row.rules : 0), 0);
  const here = part.rows("rules").filter((row) => row.items.includes(named[0].item)).length;
  return `\u2068${part.names[named[0].item]}\u2069 is in ${counted(total, "rule")}, and ${whole(here)} of them are here. ${general}`;
}

function scatter(part, current) {
  const story = (row) =>
    `${label(sideText(part, row.antecedent))}<br>with<br>${label(sideText(part, row.consequent))}<br>` +
    `${percent(row.confidence)}${row.adjusted_lift ? `, ${times(row.adjusted_lift)} expected` : ""}`;
  return chart(`The rules by their ${part.units} and confidence`, () => {
    const rows = current();
    const dots = {
      mode: "markers",
      x: rows.map((row) => row.count),
      y: rows.map((row) => row.confidence),
      marker: {
        color: COLOURS[0],
        opacity: 0.6,
        size: rows.map((row) => 6 + 3 * Math.log2(Math.min(32, Math.max(1, row.adjusted_lift ?? 1)))),
      },
      hovertext: rows.map(story),
      customdata: rows.map((row) => rowsAddress(part, "rules", row)),
    };
    const xaxis = axis(capital(part.units), { type: "log", dtick: "D2", tickformat: ",d" });
    return { traces: [dots], layout: { xaxis, yaxis: axis("Confidence", { tickformat: ".0%", range: [0, 1.05] }) } };
  });
}

function whyNoRules(part) {
  if (!part.summary.baskets) return `There were no ${part.units}.`;
  if (part.options.rules === "False") return "The run was asked only for what is common, and not for rules.";
  if (part.chosen.length) return `None of the run’s rules has these ${part.noun}s.`;
  if (part.rows("pairs").length || otherLimits(part))
    return `No rule meets the run’s limits, such as a confidence of ${percent(part.leastConfidence)}. About lists them.`;
  const products = part.showsSegments ? 2 : part.rows("products").length;
  if (products < 2)
    return `${products ? "Only one" : "No"} ${part.noun} is in enough ${part.units}, and a rule takes two.`;
  return `No two ${part.noun}s are together in enough ${part.units}.`;
}

const itemsets = (part) =>
  table({
    id: "itemsets",
    noun: "combinations",
    usualOrder: "the commonest first",
    part,
    rows: part.rows("itemsets"),
    itemsOf: (row) => row.items,
    missing: () => firstOnly(part, "itemsets", "combinations", "the commonest"),
    columns: [
      columns.segment(part),
      columns.listed(part, "items", "Together"),
      columns.count(part),
      columns.support(part),
    ],
  });

export function view(part) {
  if (part.hasAdjusted === undefined) prepare(part);
  const { rows, note, isExact } = only(part, part.rows("rules"));
  const found = isExact ? only(part, part.rows("findings")).rows : [];
  if (!found.length && !part.rows("rules").length && !isCut(part, "rules"))
    return [
      heading(part.segment < 0 ? "There are no rules" : "No rules in this segment"),
      paragraph(whyNoRules(part)),
      part.total("itemsets") > 0 && itemsets(part),
    ];
  let dots = [];
  const picture = scatter(part, () => dots);
  const charted = card(
    subheading("How common, and how reliable"),
    quiet(
      `Each dot is one of the table’s first ${DOTS} rows${part.hasAdjusted ? ", and is larger the further it is above what is expected" : ""}. Choose one to see its rules.`,
    ),
    picture,
  );
  return [
    heading("Rules"),
    quiet(
      `A rule says what else the ${part.units} with something have. It does not say that one causes the other. `,
      part.leastConfidence > 0 && `Those with a confidence under ${percent(part.leastConfidence)} are left out. `,
      part.hasAdjusted
        ? !part.has("rules", "adjusted_lift") && "“Times expected” is given only for pairs and for findings."
        : "This result has only raw lift, which large baskets can inflate.",
    ),
    part.summary.findings === 0 &&
      notice("No rule stands out: each could come from chance, or from what is allowed for."),
    note,
    found.length > 0 && card(findings(part, found.slice(0, TOLD))),
    table({
      id: "rules",
      noun: "rules",
      part,
      rows,
      hasItemsets: true,
      usualOrder: `${part.total("findings") ? "findings first, then the" : "the"} shortest rules, by cautious raw lift`,
      itemsOf: (row) => row.items,
      missing: (search) => missing(part, search),
      onRows: (found) => {
        dots = found.slice(0, DOTS);
        charted.hidden = dots.length < 2;
        picture.redraw();
      },
      columns: [
        columns.segment(part),
        columns.sides(part),
        columns.count(part),
        columns.CONFIDENCE,
        multipliers(part, part.hasAdjusted),
        columns.ifThere(
          part,
          "rules",
          columns.CUSTOMERS,
          columns.money("rule_value", "Value", "of both sides; rules overlap"),
        ),
      ],
    }),
    charted,
  ];
}
