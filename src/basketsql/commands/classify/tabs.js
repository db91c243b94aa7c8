// The rules of `classify`, and how often they are right.

import * as address from "script/address";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { card, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { side } from "script/names";
import { table } from "script/table";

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
      yaxis: axis("True class", { ...ticks, range: [classes.length - 0.5, -0.5] }),
    },
  });
  return (
    classes.length <= MOST_CLASSES_DRAWN &&
    card(quiet("Choose a square to see the rules that predict its column."), chart("The confusion matrix", figure))
  );
}

function accuracy({ accuracy: share, majority_accuracy: majority, held_out: tested, training_accuracy: training }) {
  if (!tested)
    return `It is right for ${percent(training)} of the baskets that it learnt from. None were held out, so that flatters it.`;
  return `It is right for ${percent(share)} of ${counted(tested, "basket")} that it had not seen. Always naming the commonest class is right for ${percent(majority)}.`;
}

function view(part) {
  const chosen = address.get("class");
  const cells = part.all("confusion");
  const conditions = columns.listed(part, "antecedent", "If", (_, codes) =>
    codes.length ? side(part, codes) : "none of the above",
  );
  return [
    heading("A list of rules that predicts the class"),
    paragraph(accuracy(part.summary)),
    paragraph(
      "The first rule that a basket matches decides it. If none does, it is ",
      isolated(part.summary.default_class),
      ".",
    ),
    chosen !== null &&
      paragraph("Only the rules for ", isolated(chosen), ". ", link(address.of("classifier"), "Show everything")),
    table({
      id: "classifier",
      noun: "rules",
      usualOrder: "in the order in which they are tried",
      part,
      itemsOf: (row) => row.items,
      rows: part.all("classifier").filter((row) => chosen === null || row.class === chosen),
      missing: () => firstOnly(part, "classifier", "rules", "the first"),
      columns: [
        columns.number("rank", "Place"),
        conditions,
        columns.text("class", "Then"),
        { ...columns.CONFIDENCE, meaning: "of all that match, the share in this class" },
        columns.number("decides", "Decides", "baskets that reach it and match"),
        columns.number("correct", "Right", "of those"),
      ],
    }),
    cells.length > 0 && [
      subheading("Which classes are taken for which"),
      matrix(cells),
      table({
        id: "confusion",
        isSecond: true,
        noun: "outcomes",
        part,
        rows: cells,
        columns: [
          columns.text("actual", "True class"),
          columns.text("prediction", "Predicted"),
          columns.number("count", "Baskets", "among those held out"),
        ],
      }),
    ],
  ];
}

export const tabs = [["classifier", "Classifier", view]];
export const subject = "Classifier";
