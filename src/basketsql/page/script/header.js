// The top of every view: what the result is, the choice of segment, and the tabs.

import * as address from "script/address";
import { element, isolated } from "script/elements";
import { capital, spaced } from "script/words";

function picker(part) {
  const chosen = part.segments[part.segment]?.name;
  const names = part.segments.map(({ name }) => name).sort(new Intl.Collator("en", { numeric: true }).compare);
  // A theme's number, and a finding's key, mean something else in another segment.
  const onchange = ({ target }) =>
    address.go(address.changed({ segment: target.value || null, theme: null, finding: null, in: null, rows: null }));
  return element(
    "label",
    null,
    isolated(capital(spaced(part.by.join(", ")))),
    " ",
    element(
      "select",
      { id: "segment", autocomplete: "off", onchange },
      element("option", { value: "" }, "All"),
      names.map((name) => element("option", { value: name, selected: name === chosen }, name)),
    ),
  );
}

export function header(title, tabs, current) {
  const { part } = current;
  const links = tabs.map((tab) =>
    element(
      "a",
      { id: `tab-${tab.name}`, href: address.of(tab.name), "aria-current": tab === current && "page" },
      tab.title,
    ),
  );
  return [
    element("div", null, element("h1", null, isolated(title)), part.by.length > 0 && picker(part)),
    element("nav", { "aria-label": "Views" }, links),
  ];
}
