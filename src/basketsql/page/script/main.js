// Unpacks the result, and draws whichever view the address names.

import * as about from "script/about";
import * as address from "script/address";
import { fill, isolated, notice } from "script/elements";
import { header } from "script/header";
import { Part } from "script/part";
import { unpack } from "script/unpacking";

const contents = JSON.parse(await unpack("contents"));
const parts = await Promise.all(
  Object.entries(contents.parts).map(
    async ([command, part]) => new Part(command, part, await import(`commands/${command}/tabs`)),
  ),
);
// The page opens on the first.
const tabs = [
  ...parts.flatMap((part) =>
    part.own.tabs
      .filter(([, , , isThere = () => true]) => isThere(part))
      .map(([name, title, view]) => ({ name, title, view, part })),
  ),
  { name: "about", title: "About", view: about.view, part: parts[0] },
];
const subject = parts[0].own.subject ?? "What sells together";
const title = contents.isPublished ? `${subject}: ${contents.name}` : subject;

function draw() {
  const tab = tabs.find(({ name }) => name === address.get("view")) ?? tabs[0];
  const wanted = address.get("segment");
  document.title = title;
  fill(document.querySelector("header"), header(title, tabs, tab));
  fill(
    document.querySelector("main"),
    wanted !== null &&
      tab.part.showsSegments &&
      notice("This result has no segment ", isolated(wanted), ", so all are shown."),
    tab.view(tab.part, parts),
  );
}

// Where the reader had scrolled to, in each step of the browser's history.
const places = new Map();
const markStep = () => history.state ?? history.replaceState(Math.random(), "");
let isMoving = false;

addEventListener("scroll", () => isMoving || places.set(history.state, scrollY));
addEventListener("popstate", () => {
  isMoving = true;
});
addEventListener("hashchange", () => {
  const focused = document.activeElement?.id;
  markStep();
  draw();
  // A keyboard keeps its place in the header, and otherwise starts again from the view's heading.
  (document.getElementById(focused) ?? document.querySelector("h2")).focus({ preventScroll: true });
  scrollTo(0, places.get(history.state) ?? 0);
  isMoving = false;
});
history.scrollRestoration = "manual";
markStep();
draw();
