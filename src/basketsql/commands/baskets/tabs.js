// The totals of `baskets`. The keys stay in the database.

import { heading, paragraph, quiet } from "script/elements";
import { counted, percent } from "script/format";
import { between, product } from "script/names";

function view(part) {
  const { summary, holding, lacking } = part;
  const named = (codes, word) =>
    between(
      codes.map((code) => product(part, code)),
      () => ` ${word} `,
    );
  const wanted = (has, lacks) => [
    holding.length > 0 && [has, named(holding, "and")],
    lacking.length > 0 && [holding.length > 0 && ", and", lacks, named(lacking, "or")],
  ];
  return [
    heading(counted(summary.baskets, part.unit), wanted(" with ", " without ")),
    summary.total_baskets > 0 && paragraph(`That is ${percent(summary.baskets / summary.total_baskets)} of them all.`),
    summary.customers !== undefined &&
      paragraph(counted(summary.customers, "customer"), wanted(" had a basket with ", " never bought "), "."),
    quiet("This page is made to be passed on, so it names no basket and no customer."),
  ];
}

export const tabs = [["baskets", "Baskets", view]];
