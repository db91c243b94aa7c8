// The groups of `cluster`, and what sets each apart. The page holds no member.

import * as address from "script/address";
import * as columns from "script/columns";
import { card, cards, element, heading, isolated, link, notice, quiet, subheading } from "script/elements";
import { about, counted, percent, times, twoPlaces, whole } from "script/format";
import { product } from "script/names";
import { table } from "script/table";
import { capital } from "script/words";

const TOLD = 3;

const unitOf = (part) => (part.summary.grouped === "customers" ? "customer" : part.unit);
const marksOf = (part, group) => part.all("marks").filter((row) => row.cluster === group.cluster);

// A stored name has attributes as column=value, and a name that could give a customer away is not on the page.
function nameOf(part, group) {
  if (group.share === 1) return `All ${unitOf(part)}s`;
  const marks = marksOf(part, group).slice(0, TOLD);
  if (marks.length && (part.noun === "trait" || !group.name))
    return marks.map((row) => part.names[row.item]).join("; ");
  return group.name ? capital(group.name) : `Group ${group.cluster}`;
}

const title = (part, group) => link(address.of("groups", { group: group.cluster }), isolated(nameOf(part, group)));

function shares(part, group) {
  const spent = (row) => row.mean_value * row.members;
  const all = part.all("clusters");
  // With a group's money withheld, the whole is not known here.
  const money = all.every((row) => typeof row.mean_value === "number") && all.reduce((sum, row) => sum + spent(row), 0);
  return `${percent(group.share)} of ${unitOf(part)}s${money > 0 ? `, and ${percent(spent(group) / money)} of the money` : ""}`;
}

function described(part, group) {
  const unit = unitOf(part);
  if (group.mean_items === null)
    return card(
      subheading(title(part, group)),
      quiet(`${counted(group.members, unit)}: too few to describe without giving one away.`),
    );
  const told = marksOf(part, group)
    .slice(0, TOLD)
    .map((row) =>
      element(
        "li",
        null,
        product(part, row.item),
        `: ${percent(row.share)} of them, against ${percent(row.share / row.lift)} of all`,
      ),
    );
  return card(
    subheading(title(part, group)),
    element("div", { class: "bar", style: `--share: ${group.share}` }),
    element("p", null, `${shares(part, group)}.`),
    quiet(
      counted(group.members, unit),
      part.noun === "product" && `, with ${about(group.mean_items)} different items`,
      group.mean_value !== undefined && ` worth ${twoPlaces(group.mean_value)}`,
      part.noun === "product" || group.mean_value !== undefined ? " on average." : ".",
    ),
    element("ul", { class: "marks" }, told),
  );
}

const grid = (part) =>
  card(
    quiet("Groups that are alike lie next to each other."),
    element(
      "div",
      { class: "grid" },
      part
        .all("clusters")
        .map((group) =>
          element(
            "div",
            { style: `grid-area: ${group.grid_row} / ${group.grid_column}` },
            title(part, group),
            element("small", null, percent(group.share)),
          ),
        ),
    ),
  );

const oneGroup = (part, group) => [
  heading(isolated(nameOf(part, group))),
  quiet(`${shares(part, group)}. `, link(address.of("groups"), "All groups")),
  table({
    id: "marks",
    of: nameOf(part, group),
    noun: `${part.noun}s that set it apart`,
    part,
    rows: marksOf(part, group),
    columns: [
      columns.number("rank", "Place"),
      columns.named(part, "item", "Name"),
      columns.number("share", "Share", `of its ${unitOf(part)}s that have it`, percent),
      columns.number("lift", "Times usual", `against all ${unitOf(part)}s`, times),
    ],
  }),
];

function view(part) {
  const all = part.all("clusters");
  const chosen = all.find((group) => String(group.cluster) === address.get("group"));
  if (chosen) return oneGroup(part, chosen);
  const { differ } = part.summary;
  return [
    heading(`Kinds of ${unitOf(part) === "basket" ? "trip" : unitOf(part)}`),
    !differ &&
      part.options.clusters !== "1" &&
      notice(
        `Groups of these ${unitOf(part)}s hardly differ`,
        all.length > 1 ? `. These ${whole(all.length)} were asked for.` : ", so they are shown as one.",
      ),
    all.length > 1 &&
      quiet(
        `Each ${unitOf(part)} is in one group. A group is named after what sets it apart`,
        part.noun === "product" ? "; “large” and “small” mean twice and half the usual number of items." : ".",
      ),
    all.length > 1 && part.has("clusters", "grid_row") && grid(part),
    cards(all.map((group) => described(part, group))),
  ];
}

export const tabs = [["groups", "Groups", view]];
export const subject = "Groups";
export const counts = (part) => counted(part.summary.members, unitOf(part));
