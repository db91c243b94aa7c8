// What the page calls the two periods: their labels and dates, as far as the run had them.

import * as columns from "script/columns";
import { isolated } from "script/elements";
import { counted, days } from "script/format";

export const PERIODS = ["before", "after"];

// It follows a figure, as in "2% in Autumn". With no label it is "before" or "after", unless `otherwise` is given.
export const periodName = ({ options }, period, otherwise = period) =>
  options[`${period}_label`] ? `in \u2068${options[`${period}_label`]}\u2069` : otherwise;

export function periods({ options, summary, unit }) {
  const [before, after] = PERIODS.map((period) => {
    const [label, dates] = [options[`${period}_label`], summary[`dates_${period}`]];
    return [
      counted(summary[`baskets_${period}`], unit),
      label && [" in ", isolated(label)],
      dates && ` ${days(dates)}`,
      ` (“${period}”)`,
    ];
  });
  return [before, ", and ", after];
}

export const both = (part, key, title, format) =>
  PERIODS.map((period) =>
    columns.number(`${key}_${period}`, `${title} ${period}`, periodName(part, period, ""), format),
  );
