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
// The pixels that a column needs. Without them each row becomes a card.
const WIDTHS = { text: 160, number: 104, least: 640 };

function headingOf(column, sortBy) {
  return element(
    "th",
    { scope: "col", class: column.isNumber && "number" },
    element("button", { onclick: () => sortBy(column) }, column.title),
    column.meaning && element("small", null, column.meaning),
  );
}

function lines(shown, columns, { isChosen }, isSorted) {
  const hasKinds = !isSorted && shown.some((each) => each.closeness !== shown[0].closeness);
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
    : search
      ? "the closest matches first"
      : usualOrder;
  const counts =
    matching > found.length
      ? `${whole(found.length)} combinations, from ${whole(matching)} ${noun}`
      : `${whole(found.length)} ${noun}`;
  return `Showing ${whole(shown)} of ${counts}${filters}.${order ? ` Order: ${order}.` : ""}`;
}

// `missing` says what the page lacks, `onRows` is told the rows whenever they change, and `of` names its file.
export function table(given) {
  const options = { ...given, columns: given.columns.flat().filter(Boolean) };
  const { id, part, columns, rows, missing, onRows } = options;
  const settings = settingsOf(options);
  const [body, status, lacking] = [element("tbody"), quiet(), element("div")];
  const more = element("button", { class: "more", onclick: showMore }, "Show more");
  const headings = columns.map((column) => headingOf(column, sortBy));
  const grid = element("table", null, element("thead", null, element("tr", null, headings)), body);
  let answer;
  let visible;

  function fit() {
    const room = document.querySelector("main").clientWidth;
    const needed = visible.reduce((sum, column) => sum + (column.isNumber ? WIDTHS.number : WIDTHS.text), 0);
    grid.classList.toggle("stacked", room < Math.max(needed, WIDTHS.least));
  }

  const wanted = () => Number.parseInt(settings.get("rows"), 10) || FIRST_ROWS;

  function draw() {
    const shown = answer.found.slice(0, wanted());
    const sort = sortOf(columns, settings);
    const lacks = missing?.(settings.get("search"));
    const used = [sort?.column, ...limitsOf(columns, settings).map(({ column }) => column)];
    visible = columns.filter((column) => !column.isExtra || settings.get("more") || used.includes(column));
    fit();
    fill(body, lines(shown, visible, options, Boolean(sort)));
    fill(status, described(answer, shown.length, options, settings));
    fill(lacking, lacks && notice(lacks));
    grid.hidden = !shown.length;
    more.hidden = shown.length === answer.found.length;
    for (const [place, column] of columns.entries()) {
      headings[place].hidden = !visible.includes(column);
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
      [options.of?.slice(0, 80), part.segments[part.segment]?.name.slice(0, 80), id].filter(Boolean).join(" - "),
      columns,
      answer.found.map(({ row }) => row),
    );
  const meanings = columns.filter((column) => column.meaning).map((column) => [column.title, column.meaning]);
  status.setAttribute("role", "status");
  refresh();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(status);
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
