// Unpacks the result, and draws whichever view the address names.

import * as about from "script/about";
import * as address from "script/address";
import { counting } from "script/counting";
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
const subject = parts[0].own.subject ?? (parts[0].noun === "product" ? "What sells together" : "What goes together");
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
  if (tab.name !== "about") document.querySelector("h2").after(counting(tab.part));
}

// Browsers limit how often the history may be written.
let waiting;
addEventListener("scroll", () => {
  clearTimeout(waiting);
  waiting = setTimeout(address.keepPlace, 150);
});
for (const leaving of ["click", "beforeunload"]) addEventListener(leaving, address.keepPlace, { capture: true });
addEventListener("popstate", () => clearTimeout(waiting));
addEventListener("hashchange", () => {
  const focused = document.activeElement?.id;
  draw();
  // A keyboard keeps its place in the header, and otherwise starts again from the view's heading.
  (document.getElementById(focused) ?? document.querySelector("h2")).focus({ preventScroll: true });
  address.returnToPlace();
});
history.scrollRestoration = "manual";
draw();
address.returnToPlace();
