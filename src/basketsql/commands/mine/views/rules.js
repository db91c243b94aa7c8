// Every rule, with a chart of those that the table has found.

import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { card, heading, notice, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, times, whole } from "script/format";
import { byEachMeasure, firstOnly, isCut } from "script/lacking";
import { rowsAddress, sideText } from "script/names";
import { only } from "script/only";
import { searcher } from "script/search";
import { table } from "script/table";

const DOTS = 400;

// A longer rule is mostly a shorter one and a bystander, so the short ones come before it.
function putInOrder(part) {
  const ranks = new Map(part.all("findings").map((row, place) => [`${row.itemset}>${row.consequent}`, place + 1]));
  const found = new Set(part.all("findings").map((row) => row.itemset));
  const rules = part.all("rules");
  for (const row of rules)
    row.place = (found.has(row.itemset) && ranks.get(`${row.itemset}>${row.consequent}`)) || 1e9 + row.items.length;
  rules.sort((a, b) => a.place - b.place || b.lift_low - a.lift_low);
  part.hasRulesInOrder = true;
}

function missing(part, search) {
  const general = byEachMeasure(part, "rules", "rules", `, and the best of each ${part.noun}`);
  if (!(general && search?.trim())) return general;
  const closenessOf = searcher(search, part.names, part.keys);
  const named = part.rows("products").filter((row) => closenessOf([row.item]) === 2);
  if (!named.length) return general;
  const total = named.reduce((sum, row) => sum + (row.item === named[0].item ? row.rules : 0), 0);
  const here = part.rows("rules").filter((row) => row.items.includes(named[0].item)).length;
  return `\u2068${part.names[named[0].item]}\u2069 is in ${counted(total, "rule")}, and ${whole(here)} of them are here. ${general}`;
}

function scatter(part, current) {
  const story = (row) =>
    `${label(sideText(part, row.antecedent))}<br>also hold<br>${label(sideText(part, row.consequent))}<br>` +
    `${percent(row.confidence)}, lift ${times(row.lift)}`;
  return chart("The rules by their baskets and confidence", () => {
    const rows = current();
    const dots = {
      mode: "markers",
      x: rows.map((row) => row.count),
      y: rows.map((row) => row.confidence),
      marker: {
        color: COLOURS[0],
        opacity: 0.6,
        size: rows.map((row) => 6 + 3 * Math.log2(Math.min(32, Math.max(1, row.lift)))),
      },
      hovertext: rows.map(story),
      customdata: rows.map((row) => rowsAddress(part, "rules", row)),
    };
    const xaxis = axis("Baskets", { type: "log", dtick: "D2", tickformat: ",d" });
    return { traces: [dots], layout: { xaxis, yaxis: axis("Confidence", { tickformat: ".0%", range: [0, 1.05] }) } };
  });
}

function noRules(part) {
  const { baskets, threshold } = part.segments[part.segment];
  const hasPairs = part.rows("pairs").length > 0;
  const cause = hasPairs
    ? "Some products often meet there, but no rule meets the run’s other options, such as its least confidence."
    : `No two products are often enough together in its ${counted(baskets, "basket")}${threshold ? `, where that takes ${whole(threshold)}` : ""}.`;
  return [heading("No rules in this segment"), paragraph(cause)];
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
    columns: [columns.segment(part), columns.listed(part, "items", "Together"), columns.COUNT, columns.SUPPORT],
  });

export function view(part) {
  if (part.whyNoRules)
    return [heading("There are no rules"), paragraph(part.whyNoRules), part.total("itemsets") > 0 && itemsets(part)];
  if (!part.hasRulesInOrder) putInOrder(part);
  if (!part.rows("rules").length && !isCut(part, "rules")) return noRules(part);
  const { rows, note } = only(part, part.rows("rules"));
  let dots = [];
  const picture = scatter(part, () => dots);
  const charted = card(
    subheading("How common, and how reliable"),
    quiet(
      `Each dot is one of the table’s first ${DOTS} rows, and is larger for a higher lift. Choose one to see its rules.`,
    ),
    picture,
  );
  return [
    heading("Rules"),
    quiet("A rule says what else is in the baskets that hold something. It does not say that one causes the other."),
    part.whyNoFindings && notice(part.whyNoFindings),
    note,
    table({
      id: "rules",
      noun: "rules",
      part,
      rows,
      hasItemsets: true,
      usualOrder: `${part.total("findings") ? "findings first, then the" : "the"} shortest rules, by cautious lift`,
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
        columns.COUNT,
        columns.SUPPORT,
        columns.CONFIDENCE,
        columns.LIFT,
        columns.CAUTIOUS_LIFT,
        columns.ifThere(
          part,
          "rules",
          columns.ADJUSTED_LIFT,
          columns.CUSTOMERS,
          columns.money("rule_value", "Value", "of both sides; rules overlap"),
        ),
      ],
    }),
    charted,
  ];
}
