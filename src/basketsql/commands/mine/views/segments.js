// All the segments side by side.

import { distinctive } from "commands/mine/views/findings";
import * as address from "script/address";
import { axis, COLOURS, chart, label } from "script/chart";
import * as columns from "script/columns";
import { card, heading, isolated, link, paragraph, quiet, subheading } from "script/elements";
import { counted, times } from "script/format";
import { rowsAddress, sideText } from "script/names";
import { grouped } from "script/part";
import { table } from "script/table";
import { capital, spaced } from "script/words";

const FINDINGS = 14;

function grid(part, all) {
  const special = (rows) => rows.some((row) => row.is_distinctive);
  const isHere = (rows) => rows.some((row) => row.segment === part.segment);
  const lines = [...grouped(all, (row) => String(row.items)).values()]
    .sort((a, b) => isHere(b) - isHere(a) || special(b) - special(a) || b.length - a.length)
    .slice(0, FINDINGS);
  return chart("The leading findings in each segment", (width) => {
    const wanted = lines.flat().sort((a, b) => b.is_distinctive - a.is_distinctive || a.segment - b.segment);
    const places = [...new Set([...(part.segment < 0 ? [] : [part.segment]), ...wanted.map((row) => row.segment)])]
      .slice(0, Math.floor(width / 56))
      .sort((a, b) => a - b);
    const cells = lines
      .flatMap((rows, y) => rows.map((row) => ({ row, y, x: places.indexOf(row.segment) })))
      .filter(({ x }) => x >= 0);
    const dots = {
      mode: "markers",
      x: cells.map(({ x }) => x),
      y: cells.map(({ y }) => y),
      marker: {
        size: cells.map(({ row }) => 5 + 6 * Math.sqrt(Math.min(16, row.adjusted_lift - 1))),
        color: cells.map(({ row }) => COLOURS[row.is_distinctive ? 1 : 0]),
        symbol: cells.map(({ row }) => (row.is_distinctive ? "diamond" : "circle")),
      },
      hovertext: cells.map(
        ({ row }) =>
          `${label(part.segmentOf(row))}<br>${counted(row.count, part.unit)}, ${times(row.adjusted_lift)} expected`,
      ),
      customdata: cells.map(({ row }) => rowsAddress(part, "rules", row)),
    };
    const ticks = (texts) => ({ tickvals: texts.map((_, place) => place), ticktext: texts });
    const layout = {
      height: 110 + 44 * lines.length,
      font: { size: 11 },
      xaxis: axis("", {
        ...ticks(places.map((place) => label(part.segments[place].name, 14, 1))),
        side: "top",
        range: [-0.6, places.length - 0.4],
      }),
      yaxis: axis("", {
        ...ticks(lines.map(([row]) => label(sideText(part, row.items), Math.floor(width / 18), 3))),
        range: [lines.length - 0.5, -0.5],
      }),
    };
    return { traces: [dots], layout };
  });
}

export function view(part) {
  const all = part.all("findings");
  const bySegment = grouped(all, (row) => row.segment);
  const rows = part.segments.map((each, place) => ({
    ...each,
    findings: bySegment.get(place)?.length ?? 0,
    distinctive: bySegment.get(place)?.filter((row) => row.is_distinctive).length ?? 0,
  }));
  const unlisted = part.summary.baskets - rows.reduce((sum, row) => sum + (row.baskets ?? 0), 0);
  const first = all.length ? "findings" : "rules";
  const name = {
    ...columns.text("name", capital(spaced(part.by.join(", ")))),
    isLabelled: false,
    draw: (row) => link(address.of(first, { segment: row.name }), isolated(row.name)),
  };
  return [
    heading("Segments"),
    all.length > 0 && [
      distinctive(part, part.rows("findings")) ||
        paragraph(
          "No finding passed the test for being stronger in one segment than in the others. A real difference can fail it, if few stand behind it.",
        ),
      card(
        subheading("The leading findings, side by side"),
        quiet(
          "A larger mark is further above what is expected, and a diamond is special to its segment. With no mark, it is no finding there. Only the segments that fit are drawn; choose one above to have it among them.",
        ),
        grid(part, all),
      ),
    ],
    subheading("All segments"),
    table({
      id: "segments",
      noun: "segments",
      usualOrder: "the largest first",
      part,
      rows: rows.filter((row) => row.baskets),
      isChosen: (row) => row.name === address.get("segment"),
      missing: () =>
        unlisted > 0 &&
        `Segments in which nothing is frequent are not listed. They have ${counted(unlisted, part.unit)}.`,
      columns: [
        name,
        columns.number("baskets", capital(part.units)),
        columns.number("threshold", "Threshold", `${part.units} that a rule needs`),
        columns.number("rules", "Rules"),
        all.length > 0 && [
          columns.number("findings", "Findings", "beyond chance"),
          columns.number("distinctive", "Special", "stronger than elsewhere"),
        ],
      ],
    }),
  ];
}
