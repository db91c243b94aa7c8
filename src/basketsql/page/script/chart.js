// Draws with Plotly. Starting it takes about a second, so that waits until a chart is in sight or is printed.

import * as address from "script/address";
import { element } from "script/elements";
import { unpack } from "script/unpacking";

// Each can be seen on both a light and a dark page.
export const COLOURS = ["#1b9e94", "#d9822b", "#6b7fd7", "#c9577b", "#7aa03c", "#a36cc4"];
const PRINTED_WIDTH = 640;
const USUAL_HEIGHT = 340;
// Printing cannot wait for anything, so the library is unpacked beforehand.
const script = await unpack("charting");

function plotly() {
  if (!globalThis.Plotly) document.head.append(element("script", null, script));
  return globalThis.Plotly;
}

addEventListener("beforeprint", () => {
  for (const box of document.querySelectorAll(".chart[aria-busy]")) box.draw();
});

// Plotly reads some HTML in its text. A name is also broken into lines, each with its own direction.
export function label(text, width = 28, mostLines = 6) {
  const lines = text.replace(/\s+/g, " ").match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{1,${width}}`, "gu")) ?? [];
  if (lines.length > mostLines) lines.splice(mostLines - 1, lines.length, `${lines[mostLines - 1]}…`);
  const escaped = (line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return lines.map((line) => `\u2068${escaped(line)}\u2069`).join("<br>");
}

export const axis = (title, more) => ({
  title: { text: title },
  fixedrange: true,
  automargin: true,
  zeroline: false,
  ...more,
});

// `figure` is given the width, and gives { traces, layout }. Each mark's customdata is the address of its rows.
export function chart(description, figure) {
  const box = element("div", { class: "chart", role: "img", "aria-label": description, "aria-busy": true });
  let drawnAt = 0;

  function draw() {
    if (!box.clientWidth) return;
    const isFirst = !drawnAt;
    drawnAt = box.clientWidth;
    const { traces, layout } = figure(drawnAt);
    const usual = {
      width: drawnAt,
      height: USUAL_HEIGHT,
      margin: { t: 10, r: 16, b: 10, l: 10 },
      showlegend: false,
      dragmode: false,
      hovermode: "closest",
      hoverlabel: { align: "left" },
      font: { family: "system-ui, sans-serif", size: 12 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
    };
    box.style.setProperty("--printed", Math.min(1, PRINTED_WIDTH / drawnAt));
    const marks = traces.map((trace) => ({ hoverinfo: "text", ...trace }));
    plotly().react(box, marks, { ...usual, ...layout }, { displayModeBar: false });
    if (isFirst) box.on("plotly_click", ({ points }) => points[0].customdata && address.go(points[0].customdata));
    box.removeAttribute("aria-busy");
  }

  // Its room is kept from the start, so that Back can return to a place below it.
  box.style.minHeight = `${figure(document.querySelector("main").clientWidth).layout.height ?? USUAL_HEIGHT}px`;
  // The wait lets the text be shown first.
  const inSight = (seen) => seen.some((each) => each.isIntersecting) && setTimeout(() => drawnAt || draw());
  new IntersectionObserver(inSight, { rootMargin: "200px" }).observe(box);
  new ResizeObserver(() => {
    if (!box.isConnected) globalThis.Plotly?.purge(box);
    else if (drawnAt && box.clientWidth !== drawnAt && !matchMedia("print").matches) draw();
  }).observe(box);
  return Object.assign(box, { draw, redraw: () => drawnAt && draw() });
}
