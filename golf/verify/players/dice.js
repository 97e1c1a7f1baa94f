// Replaces Math.random, here and in real browsers, so that a seed gives the same game in both.
// Returns the list to which the numbers are added as the page draws them.
globalThis.__seedDice = (() => {
  const MOST_KEPT = 50000;
  let text, drawn, state;
  // Mulberry32, from a hash of the text. It is one function for every seed, since a page may keep it.
  const random = () => {
    state ??= [...text].reduce((hash, letter) => {
      hash = Math.imul(hash ^ letter.codePointAt(0), 0x9e3779b1);
      return hash ^ (hash >>> 15);
    }, 1);
    let mixed = (state = (state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const number = ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
    if (drawn.length < MOST_KEPT) drawn.push(number);
    return number;
  };
  return (seed) => {
    [text, drawn, state, Math.random] = [seed, [], undefined, random];
    return drawn;
  };
})();
