// Where the browser has drawn each character. golf/browsers/graphical.py runs this as a function.
const [length, wholePage, blankLink] = arguments;
const range = document.createRange();

const nodes = [];
const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) nodes.push(walker.currentNode);

const linkOf = (node) => node.parentElement.closest("a[href]");
const isBlankLink = (node) => /[^\n]/.test(node.data) && linkOf(node)?.textContent.trim() === "";
const isDrawn = (node) =>
  (node.data.trim() || isBlankLink(node)) &&
  node.parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true });

function box(node, from, to) {
  range.setStart(node, from);
  range.setEnd(node, to);
  return [...range.getClientRects()].at(-1);
}
const middle = (rectangle) => rectangle.top + rectangle.height / 2;

// Text runs down the page, so the first node that reaches the window is found by bisection.
let first = 0;
for (let end = wholePage ? 0 : nodes.length; first < end; ) {
  const half = (first + end) >> 1;
  let probe = half;
  while (probe < end && !isDrawn(nodes[probe])) probe++;
  const last = probe < end && box(nodes[probe], 0, nodes[probe].data.trimEnd().length || 1);
  if (last && middle(last) < 0) first = probe + 1;
  else end = half;
}

const marks = [];
let previous;
for (const node of nodes.slice(first)) {
  if (marks.length >= length) break;
  if (!isDrawn(node)) continue;
  const style = getComputedStyle(node.parentElement);
  const look = [style.fontFamily, style.fontSize, style.fontWeight, style.fontStyle, style.color];
  look.push("on", style.backgroundColor);
  const blank = isBlankLink(node);
  for (const { 0: character, index } of node.data.matchAll(blank ? /[^\n]+/g : /\S/gu)) {
    const drawn = box(node, index, index + character.length);
    if (!drawn || (!wholePage && !previous && middle(drawn) < 0)) continue;
    const lines = previous ? (middle(drawn) - middle(previous)) / (previous.height || 1) : 0;
    marks.push([
      blank ? blankLink : character,
      linkOf(node)?.getAttribute("href") ?? null,
      drawn.left + drawn.width / 2,
      middle(drawn),
      (lines > 0.5) + (lines > 1.5),
      look.join(" "),
    ]);
    previous = drawn;
    if (marks.length >= length) break;
  }
}

return {
  marks: marks[0]?.[3] > innerHeight ? [] : marks,
  images: [...document.images].map((i) => `${i.getAttribute("src")} ${i.width}x${i.height}`),
  loaded: document.readyState == "complete",
  background: document.body ? getComputedStyle(document.body).backgroundColor : "",
};
