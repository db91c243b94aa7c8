// How each result on the page was made.

import { definitions, heading, isolated, quiet, subheading } from "script/elements";
import { counted, whole } from "script/format";

function threshold(part) {
  if (part.command !== "mine") return [];
  if (part.showsSegments) return [["threshold", "each segment has its own; see Segments"]];
  const least = part.segments[Math.max(0, part.segment)]?.threshold;
  return least ? [["threshold", `${counted(least, "basket")}${part.segment < 0 ? "" : ", in this segment"}`]] : [];
}

export function view(_, parts) {
  return [
    heading("How this was made"),
    parts.map((part) => [
      subheading(`basketsql ${part.command}`),
      definitions([
        ["finished", `${part.finished} UTC`],
        ["rows read", whole(part.summary.rows)],
        ...threshold(part),
        ...Object.entries(part.options).map(([name, value]) => [name, isolated(value)]),
      ]),
      part.warnings > 0 &&
        quiet(`The run gave ${counted(part.warnings, "warning")}. Their text is in its summary, and not on this page.`),
    ]),
  ];
}
