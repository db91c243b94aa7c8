// What is new, and each finding's course from run to run.

import * as address from "script/address";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { badge, card, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, percent, whole } from "script/format";
import { firstOnly } from "script/lacking";
import { between, joint, sideText } from "script/names";
import { grouped } from "script/part";
import { table } from "script/table";

const ORDER = ["New", "Gone", "New lately", "", "No longer listed"];
const LATELY = 10;

const nameText = (part, course) => course.rule ?? sideText(part, course.items);
const name = (part, course) =>
  course.rule
    ? isolated(course.rule)
    : between(
        course.items.map((code) => isolated(part.names[code])),
        () => joint("+"),
      );
const addressOf = (part, course, run) =>
  address.of("history", { finding: course.id, segment: part.segmentOf(course), run });

function newsOf(course, points, last) {
  if (points[0].run < last) return course.is_gone ? "Gone" : "No longer listed";
  if (points[0].is_new) return "New";
  return points.some((point) => point.is_new && point.run > last - LATELY) ? "New lately" : "";
}

function coursesOf(part) {
  const { runs } = part.history;
  const byCourse = grouped(part.all("history"), (point) => point.course);
  const courses = part.all("courses").map((course, place) => {
    const points = byCourse.get(place);
    const [latest, first] = [points[0], points.at(-1)];
    const news = newsOf(course, points, runs.length - 1);
    return {
      ...course,
      points,
      news,
      runs: points.length,
      since: runs[first.run].slice(0, 10),
      first: first.count,
      count: latest.count,
    };
  });
  return courses.sort((a, b) => ORDER.indexOf(a.news) - ORDER.indexOf(b.news) || a.points[0].rank - b.points[0].rank);
}

function lines(part, courses) {
  const { runs } = part.history;
  const traces = courses.map((course, place) => {
    const byRun = new Map(course.points.map((point) => [point.run, point]));
    const points = runs.map((_, run) => byRun.get(run));
    return {
      mode: "lines+markers",
      line: { color: COLOURS[place] },
      marker: { size: runs.length > 60 ? 4 : 8 },
      name: label(`${part.showsSegments ? `${part.segmentOf(course)}: ` : ""}${nameText(part, course)}`, 36, 2),
      x: runs.map((_, run) => run + 1),
      y: points.map((point) => (point ? point.count / point.total_baskets : null)),
      hovertext: points.map((point, run) => point && `${runs[run]}<br>${counted(point.count, "basket")}`),
      customdata: runs.map((_, run) => addressOf(part, course, run + 1)),
    };
  });
  return chart("Each finding's share of the baskets, run by run", (width) => {
    const step = Math.ceil(runs.length / Math.floor(width / 100));
    const tickvals = runs.map((_, run) => run + 1).filter((run) => (runs.length - run) % step === 0);
    const isOneDay = runs[0].slice(0, 10) === runs.at(-1).slice(0, 10);
    const ticktext = tickvals.map((run) => (isOneDay ? runs[run - 1].slice(11, 19) : runs[run - 1].slice(0, 10)));
    const layout = {
      height: 300 + (width < 700 ? 36 : 12) * traces.length,
      showlegend: traces.length > 1,
      legend: { orientation: "h", y: -0.15, yanchor: "top", itemclick: false, itemdoubleclick: false },
      xaxis: axis("", { tickvals, ticktext, range: [0.5, runs.length + 0.5] }),
      yaxis: axis("Share of baskets", { tickformat: ".2~%", rangemode: "tozero" }),
    };
    return { traces, layout };
  });
}

function oneCourse(part, course) {
  const { runs } = part.history;
  const rows = course.points.map((point) => ({
    ...point,
    finished: runs[point.run],
    support: point.count / point.total_baskets,
  }));
  const chosen = rows.find((row) => String(row.run + 1) === address.get("run"));
  return [
    heading(name(part, course)),
    quiet(
      `A finding in ${whole(course.runs)} of ${counted(runs.length, "run")}. `,
      link(address.of("history"), "All findings"),
    ),
    chosen &&
      paragraph(
        `In the run of ${chosen.finished} it was in ${counted(chosen.count, "basket")} (${percent(chosen.support)}).`,
      ),
    card(lines(part, [course])),
    table({
      id: "course",
      noun: "runs",
      usualOrder: "the latest first",
      part,
      rows,
      isChosen: (row) => row === chosen,
      columns: [
        columns.text("finished", "Run"),
        columns.COUNT,
        columns.SUPPORT,
        columns.ADJUSTED_LIFT,
        columns.number("rank", "Rank", "among the findings"),
      ],
    }),
  ];
}

export function view(part) {
  part.courses ??= coursesOf(part);
  const rows = part.courses.filter((course) => part.segment < 0 || course.segment === part.segment);
  const chosen = rows.find((course) => course.id === address.get("finding"));
  if (chosen) return oneCourse(part, chosen);
  const { new: added, gone } = part.summary;
  const finding = {
    key: "finding",
    title: "Finding",
    value: (course) => nameText(part, course),
    draw: (course) => link(addressOf(part, course), name(part, course)),
  };
  return [
    heading(
      added + gone
        ? `Since the last run: ${whole(added)} new, ${whole(gone)} gone`
        : "Nothing is new since the last run",
    ),
    quiet(
      part.segment >= 0 && "That is over all segments. ",
      "A finding that merely crosses a threshold is not counted as new or gone.",
    ),
    rows.length > 0 &&
      card(
        subheading("The course of the first few"),
        quiet("A gap is a run in which it was no finding. Choose a point to see its figures."),
        lines(part, rows.slice(0, COLOURS.length - 1)),
      ),
    table({
      id: "history",
      noun: "findings",
      usualOrder: "news first",
      part,
      rows,
      itemsOf: (course) => course.items,
      missing: () =>
        firstOnly(
          part,
          "history",
          "rows of the history",
          `those of the last ${counted(part.history.runs.length, "run")}`,
        ),
      columns: [
        columns.segment(part),
        finding,
        { ...columns.text("news", "News"), isLabelled: false, draw: (course) => course.news && badge(course.news) },
        columns.text("since", "First listed"),
        columns.number("runs", "Runs", "in which it was a finding"),
        columns.number("first", "First count", "baskets, when first listed"),
        columns.number("count", "Last count", "baskets, when last listed"),
      ],
    }),
  ];
}
