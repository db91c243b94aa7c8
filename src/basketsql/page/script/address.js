// What the page shows is kept in its address, so that reload, Back and a shared link show the same.

const current = () => new URLSearchParams(location.hash.slice(1));

export const get = (name) => current().get(name);
export const getAll = (name) => current().getAll(name);

function written(settings, changes) {
  for (const [name, value] of Object.entries(changes)) {
    settings.delete(name);
    for (const each of [value].flat()) if (each !== null && each !== undefined) settings.append(name, each);
  }
  return `#${settings}`;
}

// The address of another view, in the same segment unless that is changed too.
export const of = (view, changes = {}) => written(new URLSearchParams(), { view, segment: get("segment"), ...changes });

export const changed = (changes) => written(current(), changes);

// Each step of the browser's history holds where the reader had scrolled to.
export const keepPlace = () => history.replaceState(scrollY, "");
export const returnToPlace = () => scrollTo(0, history.state ?? 0);

export function go(address) {
  keepPlace();
  location.hash = address;
}

// For a control that redraws its own table. Typing adds no step to the browser's history.
export function note(changes, isStep) {
  if (isStep) keepPlace();
  history[isStep ? "pushState" : "replaceState"](scrollY, "", changed(changes));
}
