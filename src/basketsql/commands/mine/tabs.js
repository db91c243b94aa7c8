// The tabs of `mine`: each one's name, title and view, and whether a result has it.

import * as findings from "commands/mine/views/findings";
import * as history from "commands/mine/views/history";
import * as products from "commands/mine/views/products";
import * as rules from "commands/mine/views/rules";
import * as segments from "commands/mine/views/segments";
import * as themes from "commands/mine/views/themes";
import { counted } from "script/format";

export const tabs = [
  ["findings", "Findings", findings.view, (part) => part.total("findings")],
  ["themes", "Map", themes.view, (part) => part.all("findings").some((row) => row.theme !== null)],
  ["rules", "Rules", rules.view],
  ["products", "Products", products.view, (part) => part.total("products")],
  ["segments", "Segments", segments.view, (part) => part.by.length && part.total("products")],
  ["history", "History", history.view, (part) => part.history && part.total("history")],
];

// For the tab About.
export function facts(part) {
  if (part.showsSegments) return [["threshold", "each segment has its own; see Segments"]];
  const least = part.segments[Math.max(0, part.segment)]?.threshold;
  return least ? [["threshold", `${counted(least, "basket")}${part.segment < 0 ? "" : ", in this segment"}`]] : [];
}
