// A table that can be searched, limited, sorted and downloaded.

import { controls } from "script/controls";
import { download } from "script/csv";
import { definitions, element, fill, notice, quiet } from "script/elements";
import { whole } from "script/format";
import { CLOSENESS } from "script/search";
import { limitsOf, settingsOf, sift, sortOf } from "script/sifting";

const FIRST_ROWS = 25;
const MORE_ROWS = 100;
const SMALL_TABLE = 12;

function headingOf(column, sortBy) {
  return element(
    "th",
    { scope: "col", class: column.isNumber && "number" },
    element("button", { onclick: () => sortBy(column) }, column.title),
    column.meaning && element("small", null, column.meaning),
  );
}

function lines(shown, { columns, isChosen }) {
  const hasKinds = shown.some((each) => each.closeness !== shown[0].closeness);
  return shown.map(({ row, closeness }, place) => [
    hasKinds &&
      closeness !== shown[place - 1]?.closeness &&
      element("tr", { class: "divider" }, element("td", { colspan: columns.length }, CLOSENESS[closeness])),
    element(
      "tr",
      { class: isChosen?.(row) && "chosen" },
      columns.map((column) =>
        element(
          "td",
          { class: column.isNumber && "number", "data-title": (column.isNumber || column.isLabelled) && column.title },
          column.draw(row),
        ),
      ),
    ),
  ]);
}

// In words, so that a printed page says what it shows.
function described({ found, matching }, shown, options, settings) {
  const { columns, noun, usualOrder } = options;
  const sort = sortOf(columns, settings);
  const search = settings.get("search");
  const filters = [
    ...(search ? [`matching “\u2068${search}\u2069”`] : []),
    ...limitsOf(columns, settings).map(
      ({ column, end, at }) =>
        `${column.title.toLowerCase()} at ${end === "min" ? "least" : "most"} ${at}${column.unit === 100 ? "%" : ""}`,
    ),
  ]
    .map((each) => `, ${each}`)
    .join("");
  if (!found.length) return `No ${noun} on this page${filters}.`;
  const order = sort
    ? `by ${sort.column.title.toLowerCase()}, ${sort.isDescending ? "highest" : "lowest"} first`
    : usualOrder;
  const counts =
    matching > found.length
      ? `${whole(found.length)} combinations of products, from ${whole(matching)} ${noun}`
      : `${whole(found.length)} ${noun}`;
  return `Showing ${whole(shown)} of ${counts}${filters}.${order ? ` Order: ${order}.` : ""}`;
}

// `missing` says what the page lacks, and `onRows` is told the rows whenever they change.
export function table(given) {
  const options = { ...given, columns: given.columns.flat().filter(Boolean) };
  const { id, columns, rows, missing, onRows } = options;
  const settings = settingsOf(options);
  const [body, status, lacking] = [element("tbody"), quiet(), element("div")];
  const more = element("button", { class: "more", onclick: showMore }, "Show more");
  const headings = columns.map((column) => headingOf(column, sortBy));
  const grid = element("table", null, element("thead", null, element("tr", null, headings)), body);
  let answer;

  const wanted = () => Number.parseInt(settings.get("rows"), 10) || FIRST_ROWS;

  function draw() {
    const shown = answer.found.slice(0, wanted());
    const sort = sortOf(columns, settings);
    const lacks = missing?.(settings.get("search"));
    fill(body, lines(shown, options));
    fill(status, described(answer, shown.length, options, settings));
    fill(lacking, lacks && notice(lacks));
    grid.hidden = !shown.length;
    more.hidden = shown.length === answer.found.length;
    for (const [place, column] of columns.entries()) {
      if (sort?.column === column)
        headings[place].setAttribute("aria-sort", sort.isDescending ? "descending" : "ascending");
      else headings[place].removeAttribute("aria-sort");
    }
  }

  function refresh() {
    answer = sift(options, settings);
    draw();
    onRows?.(answer.found.map(({ row }) => row));
  }

  function changed(changes, isStep) {
    settings.note({ ...changes, rows: null }, isStep);
    refresh();
  }

  function sortBy(column) {
    const sort = sortOf(columns, settings);
    const isDescending =
      sort?.column === column ? !sort.isDescending : column.isBestLast || (column.isNumber && column.key !== "rank");
    changed({ sort: column.key, order: isDescending ? "down" : "up" }, true);
  }

  function showMore() {
    const before = body.rows.length;
    settings.note({ rows: wanted() + MORE_ROWS });
    draw();
    // The button may have gone, and a keyboard must not lose its place.
    body.rows[before].tabIndex = -1;
    body.rows[before].focus();
  }

  const save = () =>
    download(
      id,
      columns,
      answer.found.map(({ row }) => row),
    );
  const meanings = columns.filter((column) => column.meaning).map((column) => [column.title, column.meaning]);
  status.setAttribute("role", "status");
  refresh();
  return element(
    "section",
    { id },
    (!options.isSecond || rows.length > SMALL_TABLE) && controls(options, settings, changed, save),
    meanings.length > 0 &&
      element("details", { class: "terms" }, element("summary", null, "What the figures mean"), definitions(meanings)),
    lacking,
    status,
    grid,
    more,
  );
}
