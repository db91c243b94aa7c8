// Numbers as people read them.

const withPlaces = (places) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: places, maximumFractionDigits: places }).format;
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
const onePlace = withPlaces(1);

export const whole = withPlaces(0);
export const twoPlaces = withPlaces(2);
export const times = (value) => (Number.isFinite(value) ? `${twoPlaces(value)}×` : "from none");
export const about = (value) => (value >= 10 ? whole(value) : value >= 0.1 ? onePlace(value) : "under 0.1");
export const counted = (number, noun, nouns = `${noun}s`) => `${whole(number)} ${number === 1 ? noun : nouns}`;

export function percent(share) {
  // Only all of them is 100%.
  if (share < 1 && share > 0.999) return "99.9%";
  return `${share >= 0.1 ? onePlace(100 * share) : small(100 * share)}%`;
}

const asDay = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" }).format;
export const day = (text) => asDay(new Date(text.slice(0, 10)));
export const days = ([first, last]) => (first === last ? `on ${day(first)}` : `from ${day(first)} to ${day(last)}`);
