// The first view: the leading findings, by theme.

import * as address from "script/address";
import * as columns from "script/columns";
import { tickBox } from "script/controls";
import { card, cards, heading, isolated, link, notice, paragraph, quiet, sentences, subheading } from "script/elements";
import { counted, day, times, whole } from "script/format";
import { firstOnly, isCut } from "script/lacking";
import { only } from "script/only";
import { grouped } from "script/part";
import { table } from "script/table";
import { finding, findings, terms, themeAddress, themeName, themesOf } from "script/telling";
import { targetOf } from "script/words";

const THEMES = 12;
const IN_A_THEME = 2;
const IN_A_LIST = 8;
const SPECIAL = {
  key: "special",
  title: "Special",
  meaning: "stronger than elsewhere",
  isLabelled: true,
  isBestLast: true,
  value: (row) => (row.is_distinctive ? "yes" : "no"),
  draw: (row) => row.is_distinctive && "yes",
};
const SEASON = {
  ...columns.text("season", "Season", "the four weeks with most of it, if it is seasonal"),
  isBestLast: true,
  value: (row) => (row.is_seasonal ? row.peak_start : null),
  draw: (row) => row.is_seasonal && `from ${day(row.peak_start)}`,
};

const hasSeasons = (part) => part.all("findings").some((row) => row.is_seasonal);

function seasons(part) {
  if (hasSeasons(part)) {
    const onchange = ({ target }) => address.go(address.changed({ steady: target.checked ? 1 : null, rows: null }));
    return paragraph(tickBox("Only steady findings, and no seasonal ones", Boolean(address.get("steady")), onchange));
  }
  if (part.noun !== "product") return null;
  if (!part.options.time) return quiet("Without dates, a finding may come from a season or a promotion.");
  return quiet(
    part.all("findings")[0].is_seasonal === null
      ? "Under 26 weeks are too few to tell what is seasonal."
      : "No finding is seasonal.",
  );
}

export function findingsTable(part, rows) {
  return table({
    id: "findings",
    noun: "findings",
    usualOrder: "the strongest evidence first",
    part,
    rows,
    itemsOf: (row) => row.items,
    missing: () => firstOnly(part, "findings", "findings", "the strongest of each segment"),
    columns: [
      columns.segment(part),
      columns.sides(part),
      columns.count(part),
      columns.CONFIDENCE,
      columns.ADJUSTED_LIFT,
      hasSeasons(part) && SEASON,
      part.summary.distinctive > 0 && SPECIAL,
      columns.ifThere(
        part,
        "findings",
        columns.number("elsewhere_lift", "Elsewhere", "the same in the other segments", times),
        columns.CUSTOMERS,
        columns.money("excess_value", "Extra sales", `in the ${part.units} beyond those expected`),
      ),
    ],
  });
}

function byTheme(part, rows) {
  const themes = themesOf(rows);
  const loose = rows.filter((row) => row.theme === null);
  const shown = themes
    .slice(0, THEMES)
    .map((own) =>
      card(
        subheading(themeName(part, own)),
        findings(part, own.slice(0, IN_A_THEME)),
        own.length > IN_A_THEME &&
          quiet(link(themeAddress(part, own), `All ${whole(own.length)} findings of this theme`)),
      ),
    );
  return [
    cards(shown),
    themes.length > THEMES && paragraph(link(address.of("themes"), `All ${whole(themes.length)} themes, as maps`)),
    loose.length > 0 &&
      card(themes.length > 0 && subheading("Outside any one theme"), findings(part, loose.slice(0, IN_A_LIST))),
  ];
}

function acrossSegments(part, rows) {
  const shared = [...grouped(rows, (row) => String(row.items)).values()].sort((a, b) => b.length - a.length);
  const told = shared.slice(0, IN_A_LIST).map((own) =>
    finding(
      part,
      own.reduce((a, b) => (b.count > a.count ? b : a)),
      `a finding in ${counted(own.length, "segment")}`,
    ),
  );
  return card(
    subheading("Found most widely"),
    quiet("Each is told for the segment that has it most often."),
    sentences(told),
  );
}

export function distinctive(part, rows) {
  const special = rows.filter((row) => row.is_distinctive);
  const lead = (row) => row.count * Math.log(row.adjusted_lift / Math.max(1, row.elsewhere_lift));
  return (
    special.length > 0 &&
    card(
      subheading(part.showsSegments ? "Special to one segment" : "Special to this segment"),
      quiet(
        "These are stronger there than in the others, by more than chance.",
        !part.options.customer && " Customers were not counted, so one regular’s habit can stand out.",
        special.length > IN_A_LIST && [
          ` These are ${IN_A_LIST} of ${whole(special.length)}. `,
          link(address.of("findings", { sort: "special", table: 1 }), "See them all"),
        ],
      ),
      findings(part, special.sort((a, b) => lead(b) - lead(a)).slice(0, IN_A_LIST)),
    )
  );
}

export function view(part) {
  const wanted = part.rows("findings").filter((row) => !(address.get("steady") && row.is_seasonal));
  const { rows, note } = only(part, wanted);
  if (note || address.get("table")) return [heading("Findings"), terms(part), note, findingsTable(part, rows)];
  const { new: added, gone } = part.summary;
  if (!part.rows("findings").length) {
    return [
      heading("No findings in this segment"),
      part.segments[part.segment].rules
        ? paragraph("Chance could explain each of its ", link(address.of("rules"), "rules"), ".")
        : paragraph("It has no rules that meet the run’s options."),
      isCut(part, "findings") && notice(firstOnly(part, "findings", "findings", "the strongest of each segment")),
    ];
  }
  return [
    heading(
      part.options.target
        ? ["What points to ", isolated(targetOf(part))]
        : `What ${part.noun === "product" ? "is bought" : "goes"} together, beyond chance`,
    ),
    terms(part),
    seasons(part),
    part.history &&
      added + gone > 0 &&
      notice(
        `Since the last run${part.by.length ? ", in all segments" : ""}: ${whole(added)} new, ${whole(gone)} gone. `,
        link(address.of("history", { segment: null }), "See what changed"),
      ),
    distinctive(part, rows),
    rows.length > 0 && (part.showsSegments ? acrossSegments(part, rows) : byTheme(part, rows)),
    subheading(address.get("steady") ? "All steady findings" : "All findings"),
    findingsTable(part, rows),
  ];
}
