// The runs of the history, and the chart of findings' courses over them.

import { axis, COLOURS, chart, label } from "script/chart";
import { quiet } from "script/elements";
import { counted, day, whole } from "script/format";
import { listOf } from "script/words";

const THIN_NAMED = 10;
const DAY = 86_400_000;
const MARKS = { New: COLOURS[4], Gone: COLOURS[3] };

export const nightText = (run) => (run.as_of ? day(run.as_of) : `${day(run.finished)}, ${run.finished.slice(11)} UTC`);
const isDated = ({ runs }) => runs.every((run) => run.as_of);
const thinDays = ({ runs }) => [...new Set(runs.flatMap((run) => run.thinDays))].sort();

export function aboutNights(part) {
  const { runs } = part.history;
  const thin = thinDays(part.history);
  const earlier = thin.length > THIN_NAMED ? [`${whole(thin.length - THIN_NAMED)} earlier days`] : [];
  return quiet(
    `That is the latest of ${counted(runs.length, "run")}, from ${nightText(runs[0])} to ${nightText(runs.at(-1))}. `,
    isDated(part.history) ? "Each goes by the last day that it read." : "One with no dates goes by when it was made.",
    thin.length > 0 &&
      ` Thin days, with under half the usual ${part.units}: ${listOf([...earlier, ...thin.slice(-THIN_NAMED).map(day)])}.`,
  );
}

// Each course has a `title`, its `points`, and `addressOf` a run. `news` has a word for some of the runs.
export function courseChart(part, courses, news = []) {
  const { runs } = part.history;
  const dated = isDated(part.history);
  const x = runs.map((run, place) => (dated ? Date.parse(run.as_of) / DAY : place));
  const traces = courses.map((course, place) => {
    const byRun = new Map(course.points.map((point) => [point.run, point]));
    const points = runs.map((_, run) => byRun.get(run));
    return {
      mode: "lines+markers",
      line: { color: COLOURS[place] },
      marker: { size: runs.length > 60 ? 4 : 8 },
      name: label(course.title, 36, 2),
      x,
      y: points.map((point) => (point ? point.count / point.total_baskets : null)),
      hovertext: points.map((point, run) => point && `${nightText(runs[run])}<br>${counted(point.count, part.unit)}`),
      customdata: runs.map((_, run) => course.addressOf(run + 1)),
    };
  });
  const upright = (at, half, more) => ({
    x0: at - half,
    x1: at + half,
    yref: "paper",
    y0: 0,
    y1: 1,
    layer: "below",
    ...more,
  });
  const marked = news.flatMap((word, run) => (word in MARKS ? [{ word, at: x[run] }] : []));
  const shapes = [
    ...(dated ? thinDays(part.history) : []).map((thin) =>
      upright(Date.parse(thin) / DAY, 0.5, { type: "rect", fillcolor: "#8894", line: { width: 0 } }),
    ),
    ...marked.map(({ word, at }) => upright(at, 0, { type: "line", line: { color: MARKS[word], dash: "dash" } })),
  ];
  return chart(`Each finding's share of the ${part.units}, run by run`, (width) => {
    const [first, last] = [Math.min(...x), Math.max(...x)];
    const room = (last - first) / Math.max(1, Math.floor(width / 130));
    const ticks = [];
    for (let run = runs.length - 1; run >= 0; run--)
      if (!ticks.length || x[ticks.at(-1)] - x[run] >= room) ticks.push(run);
    const isOneDay = !runs.some((run) => run.as_of) && day(runs[0].finished) === day(runs.at(-1).finished);
    const ticktext = ticks.map((run) =>
      isOneDay ? runs[run].finished.slice(11) : day(runs[run].as_of ?? runs[run].finished),
    );
    const margin = Math.max(0.5, (last - first) / 25);
    const layout = {
      height: 300 + (width < 700 ? 36 : 12) * traces.length,
      margin: { t: 24, r: 30, b: 10, l: 10 },
      showlegend: traces.length > 1,
      legend: { orientation: "h", y: -0.15, yanchor: "top", itemclick: false, itemdoubleclick: false },
      xaxis: axis("", { tickvals: ticks.map((run) => x[run]), ticktext, range: [first - margin, last + margin] }),
      yaxis: axis(`Share of ${part.units}`, { tickformat: ".2~%", rangemode: "tozero" }),
      shapes,
      annotations: marked.map(({ word, at }) => ({
        text: word,
        x: at,
        yref: "paper",
        y: 1,
        yanchor: "bottom",
        showarrow: false,
      })),
    };
    return { traces, layout };
  });
}
