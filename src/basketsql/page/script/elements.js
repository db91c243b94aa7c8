// Builds elements. Text only ever becomes a text node, so no name can be read as HTML.

export const element = (tag, attributes, ...children) => built(document.createElement(tag), attributes, children);
export const shape = (tag, attributes, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function built(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined) made.setAttribute(name, value);
  }
  return fill(made, children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

export const heading = (...text) => element("h2", { tabindex: -1 }, text);
export const subheading = (...text) => element("h3", null, text);
export const paragraph = (...text) => element("p", null, text);
export const quiet = (...text) => element("p", { class: "quiet" }, text);
export const notice = (...text) => element("p", { class: "notice" }, text);
export const badge = (text) => element("span", { class: "badge" }, text);
export const link = (href, ...text) => element("a", { href }, text);
export const card = (...children) => element("section", { class: "card" }, children);
export const cards = (...children) => element("div", { class: "cards" }, children);
export const sentences = (items) => element("ul", { class: "sentences" }, items);
export const sentence = (main, detail) => element("li", null, main, element("small", null, detail));

// A user's text keeps its own direction, and cannot turn the words around it.
export const isolated = (text) =>
  element(
    "bdi",
    null,
    // A browser would not break a line at a slash.
    text
      .split(/(?<=\/)/)
      .map((piece, place) => [place > 0 && element("wbr"), piece]),
  );

export const definitions = (pairs) =>
  element(
    "dl",
    null,
    pairs.map(([term, meaning]) => [element("dt", null, term), element("dd", null, meaning)]),
  );
