// Unpacks the result, and draws whichever view the address names.

import * as address from "script/address";
import { fill, isolated, notice } from "script/elements";
import { header } from "script/header";
import { Part } from "script/part";
import { tabsOf } from "script/tabs";
import { unpack } from "script/unpacking";

const contents = JSON.parse(await unpack("contents"));
const parts = Object.entries(contents.parts).map(([command, part]) => new Part(command, part));
const tabs = tabsOf(parts);
const subject = { classify: "Classifier", recommend: "Offers" }[parts[0].command] ?? "What sells together";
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

const subjectOf = (url) => {
  const settings = new URLSearchParams(new URL(url).hash.slice(1));
  return String(["view", "product", "theme", "finding", "only", "class", "group"].map((name) => settings.getAll(name)));
};

addEventListener("hashchange", ({ oldURL, newURL }) => {
  const [focused, scrolled] = [document.activeElement?.id, scrollY];
  draw();
  // A keyboard keeps its place in the header, and otherwise starts again from the view's heading.
  (document.getElementById(focused) ?? document.querySelector("h2")).focus({ preventScroll: true });
  scrollTo(0, subjectOf(oldURL) === subjectOf(newURL) ? scrolled : 0);
});
draw();
