// The views that a result has, in order. The page opens on the first.

import * as about from "script/views/about";
import * as baskets from "script/views/baskets";
import * as changes from "script/views/changes";
import * as classifier from "script/views/classifier";
import * as findings from "script/views/findings";
import * as history from "script/views/history";
import * as products from "script/views/products";
import * as recommendations from "script/views/recommendations";
import * as related from "script/views/related";
import * as rules from "script/views/rules";
import * as segments from "script/views/segments";
import * as sequences from "script/views/sequences";
import * as themes from "script/views/themes";

const TABS = {
  mine: [
    ["findings", "Findings", findings, (part) => part.total("findings")],
    ["themes", "Map", themes, (part) => part.all("findings").some((row) => row.theme !== null)],
    ["rules", "Rules", rules],
    ["products", "Products", products, (part) => part.total("products")],
    ["segments", "Segments", segments, (part) => part.by.length && part.total("products")],
    ["history", "History", history, (part) => part.history && part.total("history")],
  ],
  compare: [["changes", "Changes", changes]],
  related: [["related", "Related", related]],
  sequences: [["sequences", "Sequences", sequences]],
  recommend: [["recommendations", "Offers", recommendations]],
  classify: [["classifier", "Classifier", classifier]],
  baskets: [["baskets", "Baskets", baskets]],
};

export function tabsOf(parts) {
  const own = parts.flatMap((part) =>
    TABS[part.command]
      .filter(([, , , isThere = () => true]) => isThere(part))
      .map(([name, title, { view }]) => ({ name, title, view, part })),
  );
  return [...own, { name: "about", title: "About", view: about.view, part: parts[0] }];
}
