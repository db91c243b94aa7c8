// The tabs of `mine`: each one's name, title and view, and whether a result has it.

import * as findings from "commands/mine/views/findings";
import * as history from "commands/mine/views/history";
import * as products from "commands/mine/views/products";
import * as rules from "commands/mine/views/rules";
import * as segments from "commands/mine/views/segments";
import * as themes from "commands/mine/views/themes";
import { counted } from "script/format";
import { causes } from "script/telling";

export const tabs = [
  ["findings", "Findings", findings.view, (part) => part.total("findings")],
  ["themes", "Map", themes.view, (part) => part.all("findings").some((row) => row.theme !== null)],
  ["rules", "Rules", rules.view],
  ["products", "Products", products.view, (part) => part.total("products")],
  ["segments", "Segments", segments.view, (part) => part.by.length && part.total("products") && !part.chosen.length],
  ["history", "History", history.view, (part) => part.history && part.total("history")],
];

function threshold(part) {
  const least = !part.showsSegments && part.segments[Math.max(0, part.segment)]?.threshold;
  return least ? `Anything in under ${counted(least, part.unit)} is left out.` : "Anything too rare is left out.";
}

export const conditions = (part) => [
  part.thinDays.length > 0 && `${counted(part.thinDays.length, "day")} had under half the usual ${part.units}.`,
  threshold(part),
  part.summary.findings !== undefined && `Allowed for: ${causes(part)}.`,
];
