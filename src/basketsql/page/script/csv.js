// A table as a file for a spreadsheet.

import { element } from "script/elements";

// As on the command line: text that a spreadsheet would run as a formula gets an apostrophe in front.
const FORMULA = /^'*(\s*[=@]|[\t\r]|\s*[-+].*[^0-9.])/s;
// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK = "\ufeff";

function cell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

export function download(name, columns, rows) {
  const lines = [
    columns.map((column) => column.title),
    ...rows.map((row) => columns.map((column) => column.value(row))),
  ];
  const text = lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
