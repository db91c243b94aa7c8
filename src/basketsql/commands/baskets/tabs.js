// The totals of `baskets`. The keys stay in the database.

import { heading, isolated, paragraph, quiet } from "script/elements";
import { counted, whole } from "script/format";
import { between } from "script/names";

function view({ summary, holding, lacking }) {
  const named = (names, word) => between(names.map(isolated), () => ` ${word} `);
  return [
    heading(`${whole(summary.baskets)} of ${counted(summary.total_baskets, "basket")} fit`),
    holding.length > 0 && paragraph("They hold ", named(holding, "and"), "."),
    lacking.length > 0 && paragraph("They do not hold ", named(lacking, "or"), "."),
    summary.customers !== undefined &&
      paragraph(`Customers who fit over all their baskets: ${whole(summary.customers)}.`),
    quiet("This page is made to be passed on, so it names no basket and no customer."),
  ];
}

export const tabs = [["baskets", "Baskets", view]];
