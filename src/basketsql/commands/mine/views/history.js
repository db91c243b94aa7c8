// What is new, and each finding's course from run to run.

import { aboutNights, courseChart, nightText } from "commands/mine/views/nights";
import * as address from "script/address";
import * as columns from "script/columns";
import { badge, card, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, day, percent, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { between, joint, sideText } from "script/names";
import { grouped } from "script/part";
import { table } from "script/table";
import { place } from "script/telling";

const ORDER = ["New", "Gone", "New lately", "", "No longer listed"];
const LATELY = 10;
const DRAWN = 5;
const NEWS = { ...columns.text("news", "News"), isLabelled: false, draw: (row) => row.news && badge(row.news) };

const nameText = (part, course) => course.rule ?? sideText(part, course.items);
const name = (part, course) =>
  course.rule
    ? isolated(course.rule)
    : between(
        course.items.map((code) => isolated(part.names[code])),
        () => joint("+"),
      );
const addressOf = (course, run) => address.of("history", { finding: course.id, run });
const drawn = (part, course) => ({
  title: `${part.showsSegments ? `${part.segmentOf(course)}: ` : ""}${nameText(part, course)}`,
  points: course.points,
  addressOf: (run) => addressOf(course, run),
});

// Its value sorts by date, and it is shown in words.
const night = (part, key, title) => {
  const runOf = (row) => part.history.runs[row[key]];
  const value = (row) => runOf(row).as_of ?? `${runOf(row).finished} UTC`;
  return { ...columns.text(key, title), value, draw: (row) => nightText(runOf(row)) };
};

function newsOf(course, points, last) {
  if (points[0].run < last) return course.gone.includes(last) ? "Gone" : "No longer listed";
  if (points[0].is_new) return "New";
  return points.some((point) => point.is_new && point.run > last - LATELY) ? "New lately" : "";
}

function coursesOf(part) {
  const byCourse = grouped(part.all("history"), (point) => point.course);
  const courses = part.all("courses").map((course, number) => {
    const points = byCourse.get(number);
    const [latest, first] = [points[0], points.at(-1)];
    const news = newsOf(course, points, part.history.runs.length - 1);
    return { ...course, points, news, runs: points.length, since: first.run, first: first.count, count: latest.count };
  });
  return courses.sort((a, b) => ORDER.indexOf(a.news) - ORDER.indexOf(b.news) || a.points[0].rank - b.points[0].rank);
}

const unnamedGone = (runs) =>
  runs.some((run) => run.unnamedGone > 0) &&
  " When many went in one run, only the first few are marked as gone, and the rest are just no longer listed.";

function oneCourse(part, course) {
  const { runs } = part.history;
  const byRun = new Map(course.points.map((point) => [point.run, point]));
  const rows = runs.map(({ thinDays }, run) => {
    const point = byRun.get(run);
    const news = point?.is_new ? "New" : course.gone.includes(run) ? "Gone" : point ? "" : "Not listed";
    const thin = thinDays.length > 3 ? counted(thinDays.length, "day") : thinDays.map(day).join(", ");
    return { ...point, run, news, thin, support: point ? point.count / point.total_baskets : null };
  });
  const chosen = rows.find((row) => row.count && String(row.run + 1) === address.get("run"));
  const events = rows.filter((row) => ["New", "Gone"].includes(row.news));
  return [
    heading(part.showsSegments && place(part, course), name(part, course)),
    aboutNights(part),
    paragraph(
      `It was a finding in ${whole(course.runs)} of ${counted(runs.length, "run")}. `,
      events.map((row) => `It was ${row.news.toLowerCase()} on ${nightText(runs[row.run])}. `),
      link(address.of("history"), "All findings"),
    ),
    unnamedGone(runs) && quiet(unnamedGone(runs)),
    chosen &&
      paragraph(
        `In the run of ${nightText(runs[chosen.run])} it was in ${counted(chosen.count, part.unit)} (${percent(chosen.support)}).`,
      ),
    card(
      courseChart(
        part,
        [drawn(part, course)],
        rows.map((row) => row.news),
      ),
    ),
    table({
      id: "course",
      of: nameText(part, course),
      noun: "runs",
      usualOrder: "the latest first",
      part,
      rows: rows.toReversed(),
      isChosen: (row) => row === chosen,
      columns: [
        night(part, "run", "Run"),
        columns.count(part),
        columns.support(part),
        columns.ADJUSTED_LIFT,
        columns.number("rank", "Rank", "among the findings"),
        NEWS,
        rows.some((row) => row.thin) && columns.text("thin", "Thin days", "since the run before"),
      ],
    }),
  ];
}

function tally(part, rows) {
  const of = (news) => rows.filter((course) => course.news === news).length;
  const [added, gone] = part.segment < 0 ? [part.summary.new, part.summary.gone] : [of("New"), of("Gone")];
  const isSure = part.segment < 0 || !part.history.runs.at(-1).unnamedGone;
  if (!(added + gone) && isSure) return "Nothing is new or gone since the last run";
  return `Since the last run: ${whole(added)} new, ${isSure ? "" : "at least "}${whole(gone)} gone`;
}

export function view(part) {
  part.courses ??= coursesOf(part);
  const rows = part.courses.filter((course) => part.segment < 0 || course.segment === part.segment);
  const chosen = rows.find((course) => course.id === address.get("finding"));
  if (chosen) return oneCourse(part, chosen);
  const { runs } = part.history;
  const finding = {
    key: "finding",
    title: "Finding",
    value: (course) => nameText(part, course),
    draw: (course) => link(addressOf(course), name(part, course)),
  };
  return [
    heading(tally(part, rows)),
    aboutNights(part),
    quiet("A finding that merely crosses a threshold is not counted as new or gone.", unnamedGone(runs.slice(-1))),
    rows.length > 0 &&
      card(
        subheading("The course of the first few"),
        quiet(
          "A gap is a run in which it was no finding, and a grey band is a thin day. Choose a point to see its figures.",
        ),
        courseChart(
          part,
          rows.slice(0, DRAWN).map((course) => drawn(part, course)),
        ),
      ),
    table({
      id: "history",
      noun: "findings",
      usualOrder: "news first",
      part,
      rows,
      itemsOf: (course) => course.items,
      missing: () =>
        firstOnly(part, "history", "rows of the history", `those of the last ${counted(runs.length, "run")}`),
      columns: [
        columns.segment(part),
        finding,
        NEWS,
        night(part, "since", "First listed"),
        columns.number("runs", "Runs", "in which it was a finding"),
        columns.number("first", "First count", `${part.units}, when first listed`),
        columns.number("count", "Last count", `${part.units}, when last listed`),
      ],
    }),
  ];
}
