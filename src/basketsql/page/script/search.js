// Finds rows by their products' names: words in any order, with exact names and whole words first.

export const CLOSENESS = ["Just these names", "Exact names", "Whole words", "Starts of words", "Parts of words"];
// Each word of a search is one bit of a number.
const MOST_WORDS = 30;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const bitsOf = (words, test) => words.reduce((bits, word, place) => (test(word) ? bits | (1 << place) : bits), 0);

// A function that gives a row's place in CLOSENESS, or -1 if it does not match.
export function searcher(query, names, keys) {
  const asked = wordsOf(query);
  const needed = asked.filter((word) => word !== "and" || asked.length === 1);
  const words = [...new Set(needed.length ? needed : [folded(query).trim()])].slice(0, MOST_WORDS);
  const all = 2 ** words.length - 1;
  // With an arrow, each word must be on its own side of it.
  const sides = query.split(/=>|→/).map((side) => bitsOf(words, (word) => wordsOf(side).includes(word)));
  const known = [];

  function matches(code) {
    const own = wordsOf(names[code]);
    const isKey = bitsOf(words, (word) => folded(keys[code]) === word);
    const whole = bitsOf(words, (word) => own.includes(word));
    return [
      isKey | (own.every((word) => asked.includes(word)) ? whole : 0),
      isKey | whole,
      isKey | bitsOf(words, (word) => own.some((each) => each.startsWith(word))),
      isKey | bitsOf(words, (word) => folded(names[code]).includes(word)),
    ];
  }

  function found(codes, kind) {
    let bits = 0;
    for (const code of codes) {
      known[code] ??= matches(code);
      bits |= known[code][kind];
    }
    return bits;
  }

  const isOn = (codes, side) => (found(codes.flat(), 3) & side) === side;

  return (codes, { antecedent, consequent } = {}) => {
    if (found(codes, 3) !== all) return -1;
    if (consequent && sides.length === 2 && !(isOn(antecedent, sides[0]) && isOn(consequent, sides[1]))) return -1;
    const kind = [0, 1, 2, 3].find((each) => found(codes, each) === all);
    return kind > 0 || codes.length < 2 || !codes.every((code) => known[code][0]) ? kind + 1 : 0;
  };
}
