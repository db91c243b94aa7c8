// The map of each theme, and one theme's own page.

import { findingsTable } from "commands/mine/views/findings";
import { drawable, themeMap } from "commands/mine/views/map";
import * as address from "script/address";
import { card, cards, element, heading, isolated, link, notice, paragraph, quiet, subheading } from "script/elements";
import { counted, whole } from "script/format";
import { themeAddress, themeName, themesOf } from "script/telling";

const THEMES = 12;
const IN_A_SMALL_MAP = 9;
const IN_A_LARGE_MAP = 24;
const key = (part) =>
  `A dot is a ${part.noun}, and a line is a finding: the thicker, the more ${part.units}. Choose either to see its figures.`;

const extent = (drawn, rows) =>
  drawn.kept.length < rows.length
    ? `${whole(drawn.kept.length)} of its ${whole(rows.length)} findings are drawn`
    : counted(rows.length, "finding");

function oneTheme(part, rows) {
  const drawn = drawable(rows, IN_A_LARGE_MAP);
  return [
    heading(themeName(part, rows)),
    quiet(key(part), " ", link(address.of("themes"), "All themes")),
    card(themeMap(part, drawn), quiet(extent(drawn, rows))),
    findingsTable(part, rows),
  ];
}

function smallMap(part, rows) {
  const drawn = drawable(rows, IN_A_SMALL_MAP);
  return card(
    subheading(link(themeAddress(part, rows), themeName(part, rows))),
    quiet(extent(drawn, rows)),
    themeMap(part, drawn),
  );
}

function smallMaps(part, themes) {
  const [maps, status] = [cards(), element("span")];
  const more = element("button", { class: "more", onclick: showMore }, "Show more");

  function showUpTo(count) {
    maps.append(...themes.slice(maps.children.length, count).map((rows) => smallMap(part, rows)));
    status.textContent = `${whole(maps.children.length)} of ${counted(themes.length, "theme")}. `;
    more.hidden = count >= themes.length;
  }

  function showMore() {
    const before = maps.children.length;
    address.note({ maps: before + THEMES });
    showUpTo(before + THEMES);
    maps.children[before].querySelector("a").focus();
  }

  showUpTo(Number.parseInt(address.get("maps"), 10) || THEMES);
  return [maps, paragraph(status, more)];
}

export function view(part) {
  // Each segment has themes of its own, and the segments come largest first.
  const all = part.rows("findings");
  const segment = all.reduce((first, row) => Math.min(first, row.segment), Infinity);
  const themes = themesOf(all.filter((row) => row.segment === segment));
  const chosen = themes.find((rows) => String(rows[0].theme) === address.get("theme"));
  if (chosen) return oneTheme(part, chosen);
  return [
    heading("Map of the themes"),
    quiet(
      `A theme is a group of ${part.noun}s that findings tie together. `,
      themes.length ? key(part) : "There is none here.",
    ),
    part.showsSegments &&
      notice(
        "Each segment has its own themes. These are for ",
        isolated(part.segments[segment].name),
        "; choose another above.",
      ),
    smallMaps(part, themes),
  ];
}
