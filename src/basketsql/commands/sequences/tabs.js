// What customers buy on later visits.

import * as columns from "script/columns";
import { card, heading, link, paragraph, quiet, sentence, sentences, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { byEachMeasure, firstOnly } from "script/lacking";
import { inWords, rowsAddress, visits } from "script/names";
import { only } from "script/only";
import { table } from "script/table";
import { listOf, spaced } from "script/words";

const CUSTOMERS = columns.number("count", "Customers", "who bought them in this order");
const SUPPORT = columns.support({ units: "customers" });
const UNITS = { h: "hour", d: "day", w: "week", y: "year" };

// A plain number counts days if the times are dates, and else whatever the times count.
function gap({ options, dates, columns: named }, name) {
  if (Number.isNaN(Number(options[name])))
    return options[name].replace(
      /([\d.]+) ?([hdwy])\b/g,
      (_, amount, unit) => `${amount} ${UNITS[unit]}${amount === "1" ? "" : "s"}`,
    );
  if (dates) return counted(Number(options[name]), "day");
  return `${options[name]} (counted in ${spaced(named.time[0] ?? "steps")})`;
}

// When the next purchase had to come. Between two visits, max_span is a limit like max_gap.
function howSoon(part, hasMoreVisits) {
  const [least, most, span] = ["min_gap", "max_gap", "max_span"].map((name) => part.options[name] && gap(part, name));
  return listOf(
    [
      least && `at least ${least} later`,
      most && `within ${most}`,
      span && `within ${span}${hasMoreVisits || most ? " of the first" : ""}`,
    ].filter(Boolean),
  );
}

const told = (part, row) =>
  sentence(
    [
      percent(row.confidence),
      " of customers who bought ",
      visits(part, row.antecedent),
      " bought ",
      inWords(part, row.consequent),
      ` on a later visit${howSoon(part) && `, ${howSoon(part, row.antecedent.length > 1)}`}.`,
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
      usualOrder: "by cautious raw lift",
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
        {
          ...columns.CONFIDENCE,
          meaning: `of those who bought the first, the share who bought the second ${howSoon(part, true) || "later"}`,
        },
        columns.lifts("customers"),
      ],
    }),
  ];
}

export const tabs = [["sequences", "Sequences", view]];
export const subject = "What is bought next";
export const counts = ({ summary }) => `the visits of ${counted(summary.customers, "customer")}`;
export const conditions = (part) => [
  howSoon(part)
    ? `A later visit counts only if it comes ${howSoon(part, true)}.`
    : "A later visit counts however late it comes.",
  `Anything that under ${counted(part.summary.min_count, "customer")} did is left out.`,
];
