// What changed between the two periods of `compare`.

import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import {
  badge,
  card,
  heading,
  isolated,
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

const TOLD = 10;
const WORDS = {
  grew: "are bought together more often",
  shrank: "are bought together less often",
  stronger: "are more closely linked",
  weaker: "are less closely linked",
};

const evidence = (row) => Math.max(Math.abs(row.z ?? 0), Math.abs(row.growth_z ?? 0));
const isOfTheLink = (row) => row.change === "stronger" || row.change === "weaker";
const standing = (row) => (row.change ? 1 + row.is_finding : 0);

function told(part, row) {
  const share = (period) => `${whole(row[`count_${period}`])} (${percent(row[`support_${period}`])})`;
  return sentence(
    [badge(row.change), part.showsSegments && place(part, row), inWords(part, row.items), ` ${WORDS[row.change]}.`],
    [
      link(rowsAddress(part, "changes", row), `From ${share("before")} to ${share("after")} baskets`),
      isOfTheLink(row) &&
        `. Lift went from ${times(row.lift_before)} to ${times(row.lift_after)}, so popularity alone does not explain it`,
      ".",
    ],
  );
}

function scatter(part, rows) {
  return chart("The changed findings, by their baskets before and after", () => {
    const dots = {
      mode: "markers",
      x: rows.map((row) => row.support_before),
      y: rows.map((row) => row.support_after),
      cliponaxis: false,
      marker: { size: 11, opacity: 0.75, color: rows.map((row) => COLOURS[row.growth > 1 ? 0 : 1]) },
      hovertext: rows.map(
        (row) =>
          `${label(sideText(part, row.items))}<br>${whole(row.count_before)} to ${counted(row.count_after, "basket")}`,
      ),
      customdata: rows.map((row) => rowsAddress(part, "changes", row)),
    };
    const most = 1.08 * Math.max(...dots.x, ...dots.y);
    const shares = (title) => axis(title, { tickformat: ".2~%", range: [0, most] });
    const level = { type: "line", x0: 0, y0: 0, x1: most, y1: most, line: { color: "#889", dash: "dot", width: 1 } };
    return {
      traces: [dots],
      layout: { xaxis: shares("Share of baskets before"), yaxis: shares("After"), shapes: [level] },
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
  const empty = ["before", "after"].find(
    (period) => rows.length && rows.every((row) => row[`support_${period}`] === null),
  );
  if (empty)
    return notice(
      `There were no baskets ${empty}${part.segment < 0 ? "" : " in this segment"}, so there is nothing to compare.`,
    );
  const groups = grouped(
    rows.filter((row) => standing(row) === 2),
    (row) => row.itemset,
  );
  const findings = [...groups.values()].map((own) => own.find(isOfTheLink) ?? own[0]);
  if (!findings.length) return paragraph("No finding changed by more than chance.");
  return [
    card(
      quiet(`${counted(findings.length, "finding")} changed by more than chance. The clearest come first.`),
      sentences(findings.slice(0, TOLD).map((row) => told(part, row))),
    ),
    findings.length > 2 &&
      card(
        subheading("Before and after"),
        quiet("Those above the line grew. Choose a dot to see its rules."),
        scatter(part, findings.slice(0, 400)),
      ),
  ];
}

function periods({ options }) {
  const named = [
    options.before_label && ["Before is ", isolated(options.before_label), ". "],
    options.after_label && ["After is ", isolated(options.after_label), "."],
  ].filter(Boolean);
  return named.length > 0 && paragraph(named);
}

function view(part) {
  for (const row of part.all("changes"))
    row.growth ??=
      row.support_before === null || row.support_after === null ? null : row.support_after / row.support_before;
  const all = part.rows("changes").toSorted((a, b) => standing(b) - standing(a) || evidence(b) - evidence(a));
  const { rows, note } = only(part, all);
  const both = (key, title, format) =>
    ["before", "after"].map((period) => columns.number(`${key}_${period}`, `${title} ${period}`, null, format));
  if (!part.total("changes"))
    return [heading("There is nothing to compare"), paragraph("Neither period has a rule that meets the thresholds.")];
  return [
    heading("What changed"),
    periods(part),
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
        both("count", "Baskets"),
        columns.number("growth", "Growth", "in its share of baskets", times),
        both("confidence", "Confidence", percent),
        columns.number("z", "Link", "change that popularity does not explain; 5 or more is clear", twoPlaces),
      ],
    }),
  ];
}

export const tabs = [["changes", "Changes", view]];
export const size = (summary) =>
  `${whole(summary.baskets_before)} baskets before, ${whole(summary.baskets_after)} after`;
