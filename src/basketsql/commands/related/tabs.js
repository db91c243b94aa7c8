// Each product's list from `related`, and its alternatives.

import * as address from "script/address";
import * as columns from "script/columns";
import { definitions, heading, isolated, link, notice, paragraph, quiet, subheading } from "script/elements";
import { percent, whole } from "script/format";
import { firstOnly, notChosen } from "script/lacking";
import { between, product } from "script/names";
import { grouped } from "script/part";
import { table } from "script/table";
import { spaced } from "script/words";

const BASES = { item: "its own baskets", popular: "a best seller" };
const RANK = columns.number("rank", "Place");

const figuresOf = (part) => [
  columns.count(part, "that hold it"),
  ...columns.ifThere(
    part,
    "products",
    columns.CUSTOMERS,
    columns.number("exclusive_customers", "Loyal customers", "who bought nothing else of its kind"),
    columns.money("value", "Value", "of its own sales"),
    ...(hasAlternatives(part)
      ? [columns.money("exclusive_value", "At risk", "of those sales, to its loyal customers")]
      : []),
    columns.money("basket_value", "Basket value", "of all the baskets that hold it"),
  ),
];

const hasAlternatives = ({ options }) => options.customer && options.taxonomy;

function noAlternatives(part, isListed) {
  if (!hasAlternatives(part)) return quiet("The run had no customers or no product groups, so it cannot say.");
  return isListed
    ? paragraph("It has no product group, or its buyers bought nothing else in that.")
    : notice("Its alternatives are not here either.");
}

const unlisted = (part) =>
  part.listed < part.total("products") &&
  `This page holds the lists of the ${whole(part.listed)} best sellers, of ${whole(part.total("products"))}. For any other, ask for a report on just that product.`;

function list(part) {
  const { holdout } = part.summary;
  part.lists ??= grouped(part.all("related"), (row) => row.item);
  const first = (row) => (part.lists.get(row.item) ?? []).slice(0, 3).map((each) => each.other);
  const picks = {
    key: "picks",
    title: "Bought with",
    isLabelled: true,
    value: (row) =>
      first(row)
        .map((code) => part.names[code])
        .join("; "),
    draw: (row) =>
      !part.lists.has(row.item) && unlisted(part)
        ? "not on this page"
        : between(
            first(row).map((code) => product(part, code)),
            () => " · ",
          ),
  };
  return [
    heading("What is bought with each product"),
    holdout &&
      paragraph(
        `In ${whole(holdout.baskets)} more baskets that were kept back, these lists found a hidden product ${percent(holdout.hit_rate)} of the time. `,
        `The best sellers found it ${percent(holdout.popularity_hit_rate)} of the time.`,
      ),
    table({
      id: "products",
      noun: "products",
      usualOrder: "the best sellers first",
      part,
      rows: part.all("products"),
      itemsOf: (row) => [row.item],
      missing: () =>
        [unlisted(part), firstOnly(part, "products", "products", "the best sellers")].filter(Boolean).join(" "),
      columns: [columns.named(part, "item", "Product"), picks, figuresOf(part)],
    }),
  ];
}

function view(part) {
  const key = address.get("product");
  if (key === null) return list(part);
  const code = part.codes.get(key);
  const own = (name) => part.all(name).filter((row) => row.item === code);
  const [facts] = own("products");
  const related = own("related").map((row) => ({ ...row, basis: BASES[row.basis] ?? `its ${spaced(row.basis)}` }));
  const alternatives = own("alternatives");
  const lacks = !related.length && (notChosen(part, code) || unlisted(part));
  return [
    heading(isolated(part.names[code] ?? key)),
    quiet(link(address.of("related"), "All products")),
    facts &&
      definitions(
        figuresOf(part)
          .filter((column) => column.draw(facts))
          .map((column) => [column.title, `${column.draw(facts)} ${column.meaning}`]),
      ),
    subheading("Bought with it"),
    related.length
      ? table({
          id: "related",
          of: part.names[code],
          noun: "products",
          part,
          rows: related,
          columns: [
            RANK,
            columns.named(part, "other", "Product"),
            columns.count(part, "that hold both"),
            columns.text("basis", "Judged from", "a rare product borrows from its group"),
          ],
        })
      : notice(lacks ? `Its list is not here. ${lacks}` : "It has no list."),
    subheading("Bought in its place"),
    !alternatives.length && noAlternatives(part, !lacks),
    alternatives.length > 0 && [
      table({
        id: "alternatives",
        of: part.names[code],
        isSecond: true,
        noun: "products",
        part,
        rows: alternatives,
        columns: [
          RANK,
          columns.named(part, "other", "Product"),
          { ...columns.CUSTOMERS, meaning: "who bought both, at any time" },
          columns.number("score", "Share", "of what its buyers take instead", percent),
        ],
      }),
    ],
  ];
}

export const tabs = [["related", "Related", view]];
