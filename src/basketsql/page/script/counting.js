// What every tab starts by saying: what was counted, when, and under which conditions.

import { element, isolated } from "script/elements";
import { counted, day, days } from "script/format";
import { inWords } from "script/names";
import { spaced } from "script/words";

// The number of baskets, in the chosen segment if that is known.
function size(part) {
  const chosen = part.segments[part.segment];
  const column = spaced(part.by.join(" and "));
  if (chosen?.baskets) return [counted(chosen.baskets, part.unit), " of ", isolated(`${column} ${chosen.name}`)];
  const all = counted(part.summary.total_baskets ?? part.summary.baskets, part.unit);
  return [all, part.by.length > 0 && [", for each ", isolated(column), " apart"]];
}

function kindOfItem({ columns, noun }) {
  const name = noun === "product" && spaced(columns.item[0] ?? "").replace(/ id$/, "");
  return name && !["product", "item"].includes(name) && [", by ", isolated(name)];
}

function filters(part) {
  const has = (...names) => names.some((name) => name in part.options);
  return [
    has("where", "basket_where") && "Only part of the data was read, by a filter that is not shown here.",
    !has("where", "basket_where") && part.isQuery && "The data came from a query, which may have filtered it.",
    has("item_where", "exclude", "max_item_support") && `Some ${part.noun}s were left out.`,
    part.names.length > 0 &&
      part.names.every((name) => /^\d+$/.test(name)) &&
      "Products go by number, as the run had no names for them.",
    part.chosen.length > 0 && ["This page is only about ", inWords(part, part.chosen), "."],
  ];
}

// A command may say what it `counts`, and add `conditions` of its own.
export function counting(part) {
  const { counts = size, conditions, tellsDates } = part.own;
  const isUndated = !(part.dates || tellsDates || part.layout === "attributes");
  const more = [
    isUndated && `The run kept no dates; it was made on ${day(part.finished)}.`,
    ...filters(part),
    ...(conditions?.(part) ?? []),
  ].filter(Boolean);
  return element(
    "p",
    { class: "counted" },
    ["Counted: ", counts(part), kindOfItem(part), part.dates && !tellsDates && `, ${days(part.dates)}`, "."],
    more.map((each) => [" ", each]),
  );
}
