// Products and rules on the page. Each name is drawn on its own, whatever it holds.

import * as address from "script/address";
import { element, isolated } from "script/elements";

const PAGES = { mine: "products", related: "related" };

export const joint = (text) => element("span", { class: "joint" }, ` ${text} `);

export const between = (parts, separator) =>
  parts.flatMap((part, place) => (place ? [separator(place), part] : [part]));

export const productAddress = (part, code, more) =>
  address.of(PAGES[part.command], { product: part.keys[code], ...more });

export function product(part, code) {
  const href = PAGES[part.command] && productAddress(part, code);
  return element(href ? "a" : "span", { class: "name", href }, isolated(part.names[code]));
}

export const side = (part, codes) =>
  between(
    codes.map((code) => product(part, code)),
    () => joint("+"),
  );
export const visits = (part, lists) =>
  between(
    lists.map((codes) => side(part, codes)),
    () => joint("then"),
  );
export const inWords = (part, codes) =>
  between(
    codes.map((code) => product(part, code)),
    (place) => (place < codes.length - 1 ? ", " : " and "),
  );

export const sideText = (part, codes) =>
  codes
    .map((each) => (Array.isArray(each) ? sideText(part, each) : part.names[each]))
    .join(Array.isArray(codes[0]) ? " then " : " + ");

// The rows that are about just these products, in the row's segment. A choice of all segments stays.
export const rowsAddress = (part, view, row) =>
  address.of(view, {
    only: row.items.map((code) => part.keys[code]),
    [part.showsSegments ? "in" : "segment"]: part.segmentOf(row),
    every: 1,
  });
