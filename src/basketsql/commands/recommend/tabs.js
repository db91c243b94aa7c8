// What `recommend` offers to each group of customers. The page holds no customer.

import * as address from "script/address";
import * as columns from "script/columns";
import { card, cards, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { inWords } from "script/names";
import { table } from "script/table";

function group(part, { cluster, customers, description }) {
  const offered = part
    .all("offers")
    .filter((row) => row.cluster === cluster)
    .slice(0, 3);
  return card(
    subheading(`Group ${cluster}: ${counted(customers, "customer")} (${percent(customers / part.summary.customers)})`),
    description === null
      ? quiet("It is too small to describe without giving a customer away.")
      : paragraph(isolated(description)),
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

function view(part) {
  const { customers, recommendations, holdout } = part.summary;
  const chosen = part.all("clusters").find((row) => String(row.cluster) === address.get("group"));
  const rows = part.all("offers").filter((row) => !chosen || row.cluster === chosen.cluster);
  return [
    heading("What each group of customers is offered"),
    paragraph(
      `${counted(customers, "customer")} get ${counted(recommendations, "offer")} of products that they have never bought. A group is customers who spend alike, and “2.6x” means 2.6 times the usual share of their spending.`,
      holdout?.customers > 0 &&
        ` Of the offers to ${whole(holdout.customers)} customers, ${percent(holdout.precision)} were later bought, against ${percent(holdout.popularity_precision)} of best sellers.`,
    ),
    chosen
      ? [group(part, chosen), quiet(link(address.of("recommendations"), "All groups"))]
      : cards(
          part
            .all("clusters")
            .slice(0, 60)
            .map((row) => group(part, row)),
        ),
    rows.length > 0 && [
      subheading("Offers"),
      table({
        id: "offers",
        noun: "offers",
        usualOrder: "the commonest first",
        part,
        rows,
        itemsOf: (row) => [row.item],
        missing: () => firstOnly(part, "offers", "offers", "the commonest"),
        columns: [
          columns.named(part, "item", "Product"),
          columns.number("cluster", "Group"),
          columns.number("customers", "Customers", "who are offered it"),
          columns.number("first", "First choice", "for whom it heads the list"),
        ],
      }),
    ],
  ];
}

export const tabs = [["recommendations", "Offers", view]];
export const subject = "Offers";
