// What `recommend` offers to each group of customers, or lists for the next visit. The page holds no customer.

import * as address from "script/address";
import * as columns from "script/columns";
import { card, cards, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly, isCut } from "script/lacking";
import { inWords } from "script/names";
import { table } from "script/table";
import { spaced } from "script/words";

// A stored description follows each product group with its column, which says nothing if there is only one.
const plain = ({ columns: { taxonomy } }, description) =>
  description.replace(/ \((\w+)\)(?= [\d.]+x)/g, (found, name) =>
    !taxonomy.includes(name.toLowerCase()) ? found : taxonomy.length > 1 ? ` (${spaced(name)})` : "",
  );

function group(part, { cluster, customers, description }) {
  const offered = part
    .all("offers")
    .filter((row) => row.cluster === cluster)
    .slice(0, 3);
  return card(
    subheading(`Group ${cluster}: ${counted(customers, "customer")} (${percent(customers / part.summary.customers)})`),
    description === null
      ? quiet("It is not described, since that could give a customer away.")
      : paragraph(isolated(plain(part, description))),
    offered.length > 0 &&
      quiet(
        "Most often offered: ",
        inWords(
          part,
          offered.map((row) => row.item),
        ),
        ". ",
        link(address.of("recommendations", { group: cluster }), "All its offers"),
      ),
  );
}

function offers(part, rows) {
  const { repeats } = part.options;
  const isSmall = part.all("clusters").some((row) => row.customers < part.fewest);
  return [
    isSmall && quiet(`The lists of a group of under ${part.fewest} customers are left out, to give nobody away.`),
    rows.length > 0 &&
      table({
        id: "offers",
        noun: repeats ? "products" : "offers",
        usualOrder: "the commonest first",
        part,
        rows,
        itemsOf: (row) => [row.item],
        missing: () => firstOnly(part, "offers", "offers", "the commonest"),
        columns: [
          columns.named(part, "item", "Product"),
          !repeats && columns.number("cluster", "Group"),
          columns.number("customers", "Customers", "who have it on their list"),
          columns.number("first", "First choice", "for whom it heads the list"),
          repeats && columns.number("again", "Bought before", "of those customers, in that data"),
        ],
      }),
  ];
}

function nextVisit(part) {
  const { customers, recommendations, holdout } = part.summary;
  const rows = part.all("offers");
  const again = rows.reduce((sum, row) => sum + row.again, 0);
  return [
    heading("What customers are likeliest to buy next"),
    paragraph(
      `Each customer has a list for the next visit. The ${counted(customers, "list")} have ${counted(recommendations, "entry", "entries")} in all`,
      rows.length > 0 &&
        !isCut(part, "offers") &&
        `, and ${percent(again / recommendations)} are of something that the customer bought in that data`,
      ". Only their totals are on this page.",
    ),
    holdout?.customers > 0 &&
      paragraph(
        `On the next visit of ${counted(holdout.customers, "customer")}, the list held ${percent(holdout.recall)} of what was bought, on average. A list of best sellers held ${percent(holdout.popularity_recall)}.`,
      ),
    offers(part, rows),
  ];
}

function view(part) {
  const { customers, recommendations, holdout } = part.summary;
  const chosen = part.all("clusters").find((row) => String(row.cluster) === address.get("group"));
  const rows = part.all("offers").filter((row) => !chosen || row.cluster === chosen.cluster);
  return [
    heading("What each group of customers is offered"),
    paragraph(
      `${counted(customers, "customer")} get ${counted(recommendations, "offer")} of products that they did not buy in that data. A group is customers who shop alike, and “2.6x” means 2.6 times the usual share of their ${part.options.value ? "spending" : "purchases"}.`,
      holdout?.customers > 0 &&
        ` Of the offers to ${whole(holdout.customers)} customers, ${percent(holdout.precision)} were bought in the sales that were kept back, against ${percent(holdout.popularity_precision)} of best sellers.`,
    ),
    chosen
      ? [group(part, chosen), quiet(link(address.of("recommendations"), "All groups"))]
      : cards(part.all("clusters").map((row) => group(part, row))),
    subheading("Offers"),
    offers(part, rows),
  ];
}

export const tabs = [
  ["recommendations", "Offers", view, (part) => !part.options.repeats],
  ["next", "Next visit", nextVisit, (part) => part.options.repeats],
];
export const subject = "Lists for customers";
export const counts = ({ summary }) => `the purchases of ${counted(summary.customers, "customer")}`;
export const conditions = ({ options }) => [
  options.holdout && "Some of them were kept back, to test the lists.",
  options.eligible && "Only some products may be listed.",
];
