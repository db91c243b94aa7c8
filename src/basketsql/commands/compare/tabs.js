// What changed between the two periods of `compare`.

import { allItems, items } from "commands/compare/items";
import { both, PERIODS, periodName, periods } from "commands/compare/periods";
import * as address from "script/address";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import {
  badge,
  card,
  cards,
  heading,
  link,
  notice,
  paragraph,
  quiet,
  sentence,
  sentences,
  subheading,
} from "script/elements";
import { counted, percent, times, twoPlaces, whole } from "script/format";
import { byEachMeasure } from "script/lacking";
import { inWords, rowsAddress, sideText } from "script/names";
import { only } from "script/only";
import { grouped } from "script/part";
import { table } from "script/table";
import { place } from "script/telling";
import { capital } from "script/words";

const TOLD = 10;
const wordsFor = (change, unit) =>
  ({
    grew: `are together in a larger share of ${unit}s`,
    shrank: `are together in a smaller share of ${unit}s`,
    stronger: "are more closely linked",
    weaker: "are less closely linked",
  })[change];

const evidence = (row) => Math.max(Math.abs(row.z ?? 0), Math.abs(row.growth_z ?? 0));
const isOfTheLink = (row) => row.change === "stronger" || row.change === "weaker";
const standing = (row) => (row.change ? 1 + row.is_finding : 0);

// Shares come first, since the periods may differ in size.
function move(part, row) {
  const [before, after] = PERIODS.map((period) => `${percent(row[`support_${period}`])} ${periodName(part, period)}`);
  return `From ${before} to ${after} (${whole(row.count_before)}, then ${counted(row.count_after, part.unit)})`;
}

const told = (part, row) =>
  sentence(
    [
      badge(row.change),
      part.showsSegments && place(part, row),
      inWords(part, row.items),
      ` ${wordsFor(row.change, part.unit)}.`,
    ],
    [
      link(rowsAddress(part, "changes", row), move(part, row)),
      isOfTheLink(row) &&
        `. Raw lift went from ${times(row.lift_before)} to ${times(row.lift_after)}, so their own popularity does not explain it`,
      ".",
    ],
  );

function scatter(part, rows) {
  return chart("The changed findings, by their shares in the two periods", () => {
    const dots = {
      mode: "markers",
      x: rows.map((row) => row.support_before),
      y: rows.map((row) => row.support_after),
      cliponaxis: false,
      marker: { size: 11, opacity: 0.75, color: rows.map((row) => COLOURS[row.growth > 1 ? 0 : 1]) },
      hovertext: rows.map(
        (row) =>
          `${label(sideText(part, row.items))}<br>${percent(row.support_before)} to ${percent(row.support_after)}`,
      ),
      customdata: rows.map((row) => rowsAddress(part, "changes", row)),
    };
    const most = 1.08 * Math.max(...dots.x, ...dots.y);
    const shares = (period) =>
      axis(label(`Share ${periodName(part, period)}`, 44, 1), { tickformat: ".2~%", range: [0, most] });
    const level = { type: "line", x0: 0, y0: 0, x1: most, y1: most, line: { color: "#889", dash: "dot", width: 1 } };
    return {
      traces: [dots],
      layout: { xaxis: shares("before"), yaxis: shares("after"), shapes: [level] },
    };
  });
}

function leading(part, rows) {
  const { changed, shared_baskets: shared } = part.summary;
  if (changed === undefined) return null;
  if (shared)
    return notice(
      `${counted(shared, "basket is", "baskets are")} in both periods, so no change can be told from chance.`,
    );
  const empty = PERIODS.find((period) => rows.length && rows.every((row) => row[`support_${period}`] === null));
  if (empty)
    return notice(
      `There were no ${part.units} ${periodName(part, empty)}${part.segment < 0 ? "" : " in this segment"}, so there is nothing to compare.`,
    );
  const groups = grouped(
    rows.filter((row) => standing(row) === 2),
    (row) => row.itemset,
  );
  const findings = [...groups.values()].map((own) => own.find(isOfTheLink) ?? own[0]);
  return [
    cards(
      card(
        subheading("Combinations that changed"),
        quiet(
          findings.length
            ? `${whole(findings.length)} that stand out in either period changed by more than chance. The clearest come first.`
            : "None that stands out in either period changed by more than chance.",
        ),
        sentences(findings.slice(0, TOLD).map((row) => told(part, row))),
      ),
      items(part),
    ),
    findings.length > 2 &&
      card(
        subheading("The two periods, side by side"),
        quiet("Those above the line grew. Choose a dot to see its rules."),
        scatter(part, findings.slice(0, 400)),
      ),
  ];
}

function view(part) {
  if (address.get("items")) return allItems(part);
  for (const row of part.all("changes"))
    row.growth ??=
      row.support_before === null || row.support_after === null ? null : row.support_after / row.support_before;
  const all = part.rows("changes").toSorted((a, b) => standing(b) - standing(a) || evidence(b) - evidence(a));
  const { rows, note } = only(part, all);
  if (!part.total("changes"))
    return [heading("There is nothing to compare"), paragraph("Neither period has a rule that meets the thresholds.")];
  return [
    heading("What changed"),
    note ?? [leading(part, all), subheading("All rules")],
    table({
      id: "changes",
      noun: "rules",
      usualOrder: "the clearest change first",
      part,
      rows,
      hasItemsets: true,
      itemsOf: (row) => row.items,
      missing: () => byEachMeasure(part, "changes", "rules", ", and the findings that changed"),
      columns: [
        columns.segment(part),
        columns.sides(part),
        columns.ifThere(part, "changes", columns.text("change", "Change", "if beyond chance")),
        both(part, "support", "Share", percent),
        columns.number("growth", "Growth", `in its share of ${part.units}`, times),
        both(part, "count", capital(part.units)).map(columns.extra),
        both(part, "confidence", "Confidence", percent).map(columns.extra),
        columns.extra(
          columns.number("z", "Link", "change that popularity does not explain; 5 or more is clear", twoPlaces),
        ),
      ],
    }),
  ];
}

export const tabs = [["changes", "Changes", view]];
export const subject = "What changed";
export const tellsDates = true;
export const counts = periods;
export const conditions = ({ options, summary, segment, by }) => [
  segment >= 0 && "Those are the totals of all segments, and only the chosen one is shown below.",
  segment < 0 && by.length > 0 && "Each segment is compared on its own.",
  !(summary.dates_before || summary.dates_after || (options.before_label && options.after_label)) &&
    "The run was given no dates or names for its periods, so this page cannot say which they are.",
];
