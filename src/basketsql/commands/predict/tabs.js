// The totals of `predict`. The keys stay in the database.

import * as columns from "script/columns";
import { heading, isolated, quiet } from "script/elements";
import { table } from "script/table";
import { plainValue, targetOf } from "script/words";

function view(part) {
  return [
    heading("What is predicted for ", isolated(targetOf(part))),
    table({
      id: "predicted",
      noun: "answers",
      part,
      rows: part.all("predicted").map((row) => ({ ...row, prediction: plainValue(row.prediction) })),
      columns: [
        columns.text("prediction", "Predicted"),
        columns.count(part, "that get this answer"),
        { ...columns.CONFIDENCE, meaning: "how often the rules that decided were right in training" },
      ],
    }),
    quiet(`This page is made to be passed on, so it names no ${part.unit}.`),
  ];
}

export const tabs = [["predicted", "Predictions", view]];
export const subject = "Predictions";
