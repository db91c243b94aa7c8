// A run's columns and items in a shopkeeper's words.

const PEOPLE = /^(customer|household|client|member|user|patient|account)[_ ]?(id|key|no|number)?$/;
const TRUTHS = { true: "yes", false: "no" };

export const spaced = (column) => column.replaceAll("_", " ");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const plainValue = (value) => (Object.hasOwn(TRUTHS, value) ? TRUTHS[value] : value);
export const listOf = (words) => new Intl.ListFormat("en-GB").format(words);
export const targetOf = ({ columns }) => spaced(columns.target[0] ?? "the class");

// What one of the things that were counted is.
export function unitOf({ columns, layout }) {
  const [key, more] = columns.basket;
  return (more === undefined && key?.match(PEOPLE)?.[1]) || (layout === "attributes" ? "row" : "basket");
}

function attribute(column, sign, value) {
  const [, opening, low, high] = value.match(/^([[(])([^,]+),([^,]+)\]$/) ?? [];
  if (sign !== "=") return `${column} ${sign === ">" ? "over" : "up to"} ${value}`;
  if (!opening || low === high) return `${column}: ${plainValue(low ?? value)}`;
  return `${column} ${opening === "(" ? `over ${low}, up to` : `${low} to`} ${high}`;
}

// A parent, a class or an attribute is stored as column=value.
export function plainName(name, { columns, layout }) {
  const [, column, sign, value] = name.match(/^(.+?)(<=|>|=)(.*)$/s) ?? [];
  if (sign === "=" && columns.taxonomy.includes(column.toLowerCase())) return `${value} (${spaced(column)})`;
  const isAttribute = column && (layout === "attributes" || columns.target.includes(column.toLowerCase()));
  return isAttribute ? attribute(spaced(column), sign, value) : name;
}
