// The rules of `classify`, and how often they are right.

import * as address from "script/address";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { card, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { side } from "script/names";
import { table } from "script/table";
import { plainValue, targetOf } from "script/words";

const MOST_CLASSES_DRAWN = 12;

function matrix(cells) {
  const classes = [...new Set(cells.flatMap((row) => [row.actual, row.prediction]))];
  const most = Math.max(...cells.map((row) => row.count));
  const ticks = {
    tickvals: classes.map((_, place) => place),
    ticktext: classes.map((name) => label(name, 12, 2)),
    showgrid: false,
  };
  const figure = (width) => ({
    traces: [
      {
        mode: "markers+text",
        x: cells.map((row) => classes.indexOf(row.prediction)),
        y: cells.map((row) => classes.indexOf(row.actual)),
        marker: {
          symbol: "square",
          size: Math.min(46, (width - 120) / classes.length),
          color: cells.map((row) => COLOURS[row.actual === row.prediction ? 0 : 1]),
          opacity: cells.map((row) => 0.2 + 0.8 * Math.sqrt(row.count / most)),
        },
        text: cells.map((row) => whole(row.count)),
        hovertext: cells.map((row) => `${label(row.actual)}<br>taken for<br>${label(row.prediction)}`),
        customdata: cells.map((row) => address.of("classifier", { class: row.prediction })),
      },
    ],
    layout: {
      width: Math.min(width, 160 + 90 * classes.length),
      height: 90 + 52 * classes.length,
      xaxis: axis("Predicted", { ...ticks, side: "top", range: [-0.5, classes.length - 0.5] }),
      yaxis: axis("Truly", { ...ticks, range: [classes.length - 0.5, -0.5] }),
    },
  });
  return (
    classes.length <= MOST_CLASSES_DRAWN &&
    card(quiet("Choose a square to see the rules that predict its column."), chart("The confusion matrix", figure))
  );
}

function accuracy({ summary, unit, units }) {
  if (!summary.held_out)
    return `It is right for ${percent(summary.training_accuracy)} of the ${units} that it learnt from. None were kept back to test it, so that flatters it.`;
  return `It is right for ${percent(summary.accuracy)} of ${counted(summary.held_out, unit)} that it had not seen. Always giving the commonest answer is right for ${percent(summary.majority_accuracy)}.`;
}

function view(part) {
  const chosen = address.get("class");
  const cells = part
    .all("confusion")
    .map((row) => ({ ...row, actual: plainValue(row.actual), prediction: plainValue(row.prediction) }));
  const rules = part.all("classifier").map((row) => ({ ...row, class: plainValue(row.class) }));
  const answer = (value) => ["“", isolated(`${targetOf(part)}: ${value}`), "”"];
  const conditions = columns.listed(part, "antecedent", "If", (_, codes) =>
    codes.length ? side(part, codes) : "none of the above",
  );
  return [
    heading("Rules that predict ", isolated(targetOf(part)), ` for a ${part.unit}`),
    paragraph(accuracy(part)),
    paragraph(
      `The first rule that a ${part.unit} matches gives the answer. If none does, the answer is `,
      answer(plainValue(part.summary.default_class)),
      ".",
    ),
    chosen !== null &&
      paragraph("Only the rules for ", answer(chosen), ". ", link(address.of("classifier"), "Show everything")),
    table({
      id: "classifier",
      noun: "rules",
      usualOrder: "in the order in which they are tried",
      part,
      itemsOf: (row) => row.items,
      rows: rules.filter((row) => chosen === null || row.class === chosen),
      missing: () => firstOnly(part, "classifier", "rules", "the first"),
      columns: [
        columns.number("rank", "Place"),
        conditions,
        columns.text("class", `Then ${targetOf(part)} is`),
        { ...columns.CONFIDENCE, meaning: "of all that match, the share with this answer" },
        columns.number("decides", "Decides", `${part.units} that reach it and match`),
        columns.number("correct", "Right", "of those"),
      ],
    }),
    cells.length > 0 && [
      subheading("Which answers are taken for which"),
      matrix(cells),
      table({
        id: "confusion",
        isSecond: true,
        noun: "outcomes",
        part,
        rows: cells,
        columns: [
          columns.text("actual", "Truly"),
          columns.text("prediction", "Predicted"),
          columns.count(part, "among those kept back"),
        ],
      }),
    ],
  ];
}

export const tabs = [["classifier", "Classifier", view]];
export const subject = "Classifier";
export const conditions = ({ summary }) => [
  summary.held_out && `${whole(summary.held_out)} more were kept back, to test the rules.`,
];
