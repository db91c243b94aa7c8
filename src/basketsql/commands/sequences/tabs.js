// What customers buy on later visits.

import * as columns from "script/columns";
import { card, heading, link, paragraph, quiet, sentence, sentences, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { byEachMeasure, firstOnly } from "script/lacking";
import { inWords, rowsAddress, visits } from "script/names";
import { only } from "script/only";
import { table } from "script/table";

const CUSTOMERS = columns.number("count", "Customers", "who bought them in this order");
const SUPPORT = { ...columns.SUPPORT, meaning: "share of all customers" };

const told = (part, row) =>
  sentence(
    [
      percent(row.confidence),
      " of customers who bought ",
      visits(part, row.antecedent),
      " later bought ",
      inWords(part, row.consequent),
      ".",
    ],
    [
      link(rowsAddress(part, "sequences", row), counted(row.count, "customer")),
      `, against ${whole(row.reverse_count)} the other way round.`,
    ],
  );

function withoutRules(part) {
  const rows = part.all("sequences");
  return [
    heading("There are no rules"),
    paragraph(
      part.options.rules === "False"
        ? "The run was asked for sequences only."
        : "No later purchase met the thresholds.",
    ),
    rows.length > 0 &&
      table({
        id: "sequences",
        noun: "sequences",
        usualOrder: "the commonest first",
        part,
        rows,
        itemsOf: (row) => row.sequence.flat(),
        missing: () => firstOnly(part, "sequences", "sequences", "the commonest"),
        columns: [columns.listed(part, "sequence", "Visits", visits), CUSTOMERS, SUPPORT],
      }),
  ];
}

function view(part) {
  if (!part.total("rules")) return withoutRules(part);
  const { rows, note } = only(
    part,
    part.all("rules").toSorted((a, b) => b.lift_low - a.lift_low),
  );
  const leading = part.all("leading");
  return [
    heading("What customers buy next"),
    note ?? [
      leading.length
        ? card(
            quiet(
              "In these, the order matters more than chance and the seasons explain. Repeat purchases are left out.",
            ),
            sentences(leading.map((row) => told(part, row))),
          )
        : paragraph("No rule’s order matters more than chance and the seasons could explain."),
      subheading("All rules"),
    ],
    table({
      id: "sequences",
      noun: "rules",
      usualOrder: "by cautious lift",
      part,
      rows,
      itemsOf: (row) => row.items,
      missing: () => byEachMeasure(part, "rules", "rules"),
      columns: [
        columns.listed(part, "antecedent", "After", visits),
        columns.listed(part, "consequent", "They bought"),
        CUSTOMERS,
        columns.number("reverse_count", "Reversed", "who bought them the other way round"),
        SUPPORT,
        columns.CONFIDENCE,
        { ...columns.LIFT, meaning: "times as often as all customers" },
        { ...columns.CAUTIOUS_LIFT, meaning: "marked down if customers are few" },
      ],
    }),
  ];
}

export const tabs = [["sequences", "Sequences", view]];
