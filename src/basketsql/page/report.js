"use strict";

// Names only ever reach the page through textContent, or through chartText.
const contents = JSON.parse(document.getElementById("contents").textContent);
const byId = (id) => document.getElementById(id);
const records = ({ columns, rows }) => rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
const rules = records(contents.rules);
const pairs = records(contents.pairs);

const DOTS = 3000;
const MATRIX_PRODUCTS = 16;
const COLOURS = [[0, "#c6dbef"], [0.5, "#3b8bc4"], [1, "#08245c"]];

const whole = (n) => n.toLocaleString("en", { maximumFractionDigits: 0 });
const percent = (n) => `${(100 * n).toLocaleString("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 })}%`;
const times = (n) => `${n.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })}×`;
const arrowed = (rule) => rule.replace(" => ", " → ");
const chartText = (text) => text.replace(/[&<>]/g, (c) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[c]);
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const holds = (text, search) => search.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));

const MEASURES = {
  count: ["Baskets", whole],
  support: ["Support", percent],
  confidence: ["Confidence", percent],
  lift: ["Lift", times],
  lift_low: ["Cautious lift", times],
};
const EXTRAS = { customers: ["Customers", whole], rule_value: ["Value", whole], adjusted_lift: ["Size-adjusted lift", times] };

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Returns a function that shows rows in the table, a page at a time, sorted by the chosen column.
function sortableTable(id, columns, pageSize) {
  let rows = [], key = "lift_low", descending = true, shown = pageSize;

  function heading([name, [title]]) {
    const button = element("button", title);
    button.onclick = () => {
      descending = name === key ? !descending : name !== Object.keys(columns)[0];
      key = name;
      draw();
    };
    const cell = element("th", button);
    if (name === key) cell.setAttribute("aria-sort", descending ? "descending" : "ascending");
    return cell;
  }

  function draw() {
    const ascending = (a, b) => (typeof a === "string" ? a.localeCompare(b) : (a ?? 0) - (b ?? 0));
    const sorted = [...rows].sort((a, b) => (descending ? -1 : 1) * ascending(a[key], b[key])).slice(0, shown);
    const line = (row) =>
      element("tr", ...Object.entries(columns).map(([name, [, format]]) => element("td", row[name] === null ? "" : format(row[name]))));
    byId(id).replaceChildren(
      element("thead", element("tr", ...Object.entries(columns).map(heading))),
      element("tbody", ...sorted.map(line)),
    );
    byId(`${id}-count`).textContent = rows.length ? `Showing ${whole(sorted.length)} of ${whole(rows.length)}.` : "Nothing to show.";
    byId(`${id}-more`).hidden = rows.length <= shown;
  }

  byId(`${id}-more`).onclick = () => { shown += 100; draw(); };
  return (given) => { rows = given; shown = pageSize; draw(); };
}

const extras = Object.fromEntries(Object.entries(EXTRAS).filter(([name]) => contents.rules.columns.includes(name)));
const showRules = sortableTable("rules", { rule: ["Rule", arrowed], ...MEASURES, ...extras }, 15);
const showCompanions = sortableTable("companions", { other: ["Goes with", String], ...MEASURES }, 8);
const inSegment = (rows) => rows.filter((row) => row.segment === byId("segment").selectedIndex);

function plot(id, trace, layout) {
  const frame = { margin: { l: 55, r: 10, t: 10, b: 45 }, font: { family: "system-ui, sans-serif" }, dragmode: false };
  return Plotly.react(id, [trace], { ...frame, ...layout }, { responsive: true, displayModeBar: false });
}

// Lift runs from under 1 to hundreds, so colour follows its logarithm.
function liftScale(lifts) {
  const [low, high] = [Math.min(...lifts), Math.max(...lifts)];
  const ticks = high / low < 4 ? [low, high] : [0.1, 0.3, 1, 2, 5, 10, 30, 100, 300, 1000, 10000];
  const ticktext = ticks.map((n) => `${Number(n.toPrecision(3))}×`);
  return { colorscale: COLOURS, colorbar: { title: { text: "Lift" }, thickness: 12, tickvals: ticks.map(Math.log10), ticktext } };
}

function drawScatter(found) {
  const dots = found.slice(0, DOTS).sort((a, b) => a.lift - b.lift);
  const part = found.length > DOTS ? ` These are the ${whole(DOTS)} with the highest cautious lift.` : "";
  byId("scatter-note").textContent = `Each dot is a rule that the search finds. The best are high, to the right and dark.${part}`;
  plot("scatter", {
    type: "scatter", mode: "markers", hoverinfo: "text",
    x: dots.map((r) => r.support), y: dots.map((r) => r.confidence),
    text: dots.map((r) => `${chartText(shortened(arrowed(r.rule), 80))}<br>${whole(r.count)} baskets, lift ${times(r.lift)}`),
    marker: { size: 8, opacity: 0.85, color: dots.map((r) => Math.log10(r.lift)), ...liftScale(dots.map((r) => r.lift)) },
  }, {
    xaxis: { title: { text: "Support: how common" }, type: "log", tickformat: "~%", dtick: "D2" },
    yaxis: { title: { text: "Confidence: how reliable" }, tickformat: ".0%", range: [0, 1.05] },
  });
}

async function drawMatrix(known) {
  const strongest = [...known].sort((a, b) => b.lift_low - a.lift_low);
  const names = [...new Set(strongest.flatMap((pair) => [pair.item, pair.other]))].slice(0, MATRIX_PRODUCTS);
  const cells = names.map(() => names.map(() => null));
  for (const pair of known) {
    const [a, b] = [names.indexOf(pair.item), names.indexOf(pair.other)];
    if (a >= 0 && b >= 0) cells[a][b] = cells[b][a] = pair;
  }
  const axis = {
    tickvals: names.map((_, i) => i), ticktext: names.map((name) => chartText(shortened(name, 18))),
    automargin: true, showgrid: false, zeroline: false, ticks: "",
  };
  const story = (pair) => `${chartText(`${pair.item} with ${pair.other}`)}<br>${whole(pair.count)} baskets, lift ${times(pair.lift)}`;
  const chart = await plot("matrix", {
    type: "heatmap", xgap: 2, ygap: 2, hoverinfo: "text", hoverongaps: false,
    z: cells.map((row) => row.map((pair) => pair && Math.log10(pair.lift))),
    text: cells.map((row) => row.map((pair) => (pair ? story(pair) : ""))),
    // On a phone, the colour bar would leave the columns narrower than their names.
    showscale: byId("matrix").clientWidth > 400,
    ...liftScale(cells.flat().filter(Boolean).map((pair) => pair.lift)),
  }, { plot_bgcolor: "#f4f6f8", xaxis: { ...axis, tickangle: -90 }, yaxis: { ...axis, autorange: "reversed" } });
  chart.removeAllListeners("plotly_click");
  chart.on("plotly_click", ({ points }) => {
    byId("product-search").value = "";
    listProducts(names[points[0].y]);
    byId("product").scrollIntoView({ behavior: "smooth", block: "center" });
  });
}

function showProduct() {
  const product = byId("product").value;
  const found = inSegment(pairs).filter((pair) => pair.item === product);
  const best = found[0];
  byId("product-story").textContent = !best ? "" :
    `${product} is in ${percent(best.support / best.confidence)} of baskets. ${percent(best.confidence)} of those also hold ` +
    `${best.other}, against ${percent(best.confidence / best.lift)} of all baskets.`;
  showCompanions(found);
}

function listProducts(wanted) {
  const all = [...new Set(inSegment(pairs).map((pair) => pair.item))];
  const names = all.filter((name) => holds(name, byId("product-search").value));
  const chosen = names.includes(wanted) ? wanted : names[0];
  const options = document.createDocumentFragment();
  for (const name of names.sort(new Intl.Collator().compare)) options.append(new Option(name, name, false, name === chosen));
  byId("product").replaceChildren(options);
  showProduct();
}

function searchRules() {
  const found = inSegment(rules).filter((row) => holds(row.rule, byId("search").value));
  showRules(found);
  drawScatter(found);
}

function showSegment() {
  const segment = contents.segments[byId("segment").selectedIndex] ?? { baskets: 0, products: 0, rules: 0 };
  const baskets = contents.by.length ? segment.baskets : contents.summary.baskets;
  const figures = [[baskets, "baskets"], [segment.products, "frequent products"], [segment.rules, "rules"]];
  byId("figures").replaceChildren(...figures.map(([n, what]) => element("li", element("b", whole(n)), what)));

  const held = inSegment(rules).length;
  const gaps = [
    held < segment.rules && `This page holds the ${whole(held)} of ${whole(segment.rules)} rules with the highest cautious lift.`,
    pairs.length < contents.allPairs && `It lists only the strongest companions of products: ${whole(pairs.length)} of ${whole(contents.allPairs)}.`,
    contents.hasMoreSegments && `Only the ${whole(contents.segments.length)} largest segments are here.`,
  ].filter(Boolean);
  byId("left-out").hidden = !gaps.length;
  byId("left-out").textContent = `${gaps.join(" ")} The rest is left out to keep the page small, and is in ${home("the tables", "*")}.`;
  listProducts(byId("product").value);
  searchRules();
  drawMatrix(inSegment(pairs));
}

function home(noun, suffix) {
  return contents.isPublished ? `${noun} ${contents.name}_${suffix}` : "the result in Python";
}

function describeRun() {
  const { summary } = contents;
  document.title = `What sells together: ${contents.name}`;
  byId("subtitle").textContent = `${contents.name}, mined ${contents.finished} UTC`;
  const facts = [
    ["read", `${whole(summary.rows)} rows in ${whole(summary.baskets)} baskets, mined in ${summary.seconds} s`],
    ["threshold", `products that meet in fewer than ${whole(summary.min_count)} baskets are not shown`],
    ...Object.entries(contents.options),
    ...(contents.warnings ? [["warnings", `${contents.warnings}, which are in ${home("the table", "runs")}`]] : []),
  ];
  byId("method").replaceChildren(...facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  for (const name of Object.keys(extras)) document.querySelector(`[data-column=${name}]`).hidden = false;
  byId("segment-name").textContent = contents.by.join(", ");
  byId("segment-picker").hidden = !contents.by.length;
  byId("segment").append(...contents.segments.map((segment) => new Option(segment.name)));
}

byId("segment").onchange = showSegment;
byId("product").onchange = showProduct;
byId("product-search").oninput = () => listProducts(byId("product").value);
byId("search").oninput = searchRules;
describeRun();
showSegment();
