// How each result on the page was made.

import { counting } from "script/counting";
import { definitions, heading, isolated, quiet, subheading } from "script/elements";
import { counted, whole } from "script/format";

export function view(_, parts) {
  return [
    heading("How this was made"),
    parts.map((part) => [
      subheading(`basketsql ${part.command}`),
      counting(part),
      definitions([
        ["finished", `${part.finished} UTC`],
        ...(part.summary.rows === undefined ? [] : [["rows read", whole(part.summary.rows)]]),
        ...Object.entries(part.options).map(([name, value]) => [name, isolated(value)]),
      ]),
      part.warnings > 0 &&
        quiet(`The run gave ${counted(part.warnings, "warning")}. Their text is in its summary, and not on this page.`),
    ]),
  ];
}
