// The totals of `predict`. The keys stay in the database.

import * as columns from "script/columns";
import { heading, quiet } from "script/elements";
import { counted } from "script/format";
import { table } from "script/table";

function view(part) {
  return [
    heading(`The classes predicted for ${counted(part.summary.baskets, "basket")}`),
    table({
      id: "predicted",
      noun: "classes",
      part,
      rows: part.all("predicted"),
      columns: [
        columns.text("prediction", "Predicted"),
        columns.number("count", "Baskets"),
        { ...columns.CONFIDENCE, meaning: "how often the rules that decided were right in training" },
      ],
    }),
    quiet("This page is made to be passed on, so it names no basket."),
  ];
}

export const tabs = [["predicted", "Predictions", view]];
