// The search box, the limits and the buttons above a table.

import { element } from "script/elements";
import { limitsOf } from "script/sifting";

function limit(column, end, settings, changed) {
  const name = `${end}.${column.key}`;
  const word = end === "min" ? "at least" : "at most";
  return element("input", {
    type: "number",
    step: "any",
    name,
    placeholder: word,
    "aria-label": `${column.title} ${word}`,
    autocomplete: "off",
    value: settings.get(name),
    oninput: ({ target }) => changed({ [name]: target.value || null }),
  });
}

function limits(columns, settings, changed) {
  const fields = columns
    .filter((column) => column.isNumber)
    .map((column) =>
      element(
        "fieldset",
        null,
        element("legend", null, column.title, column.unit === 100 && ", %"),
        ["min", "max"].map((end) => limit(column, end, settings, changed)),
      ),
    );
  return element(
    "details",
    { open: limitsOf(columns, settings).length > 0 },
    element("summary", null, "Filter by number"),
    element("div", { class: "limits" }, fields),
  );
}

export const tickBox = (text, isTicked, onchange) =>
  element(
    "label",
    null,
    element("input", { type: "checkbox", autocomplete: "off", checked: isTicked, onchange }),
    ` ${text}`,
  );

export function controls({ part, columns, itemsOf, hasItemsets }, settings, changed, save) {
  const search =
    itemsOf &&
    element("input", {
      type: "search",
      "aria-label": "Search",
      placeholder: `Search by ${part.noun}, in any order`,
      autocomplete: "off",
      value: settings.get("search"),
      oninput: ({ target }) => changed({ search: target.value || null }),
    });
  const choice = (name, text) =>
    tickBox(text, Boolean(settings.get(name)), ({ target }) => changed({ [name]: target.checked ? 1 : null }, true));
  const extras = columns.filter((column) => column.isExtra);
  return [
    element(
      "div",
      { class: "controls" },
      search,
      hasItemsets && choice("every", "All rules of each combination"),
      extras.length > 0 &&
        choice("more", extras.some(({ key }) => key === "lift") ? "Raw lift and share" : "More figures"),
      element("button", { onclick: save }, "Download CSV"),
    ),
    limits(columns, settings, changed),
  ];
}
