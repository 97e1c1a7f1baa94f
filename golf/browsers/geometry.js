// Where a polished page's tiles, words and links are. golf/browsers/geometry.py runs this.
// `shapes` has the columns and rows of each board. Lengths are in the page's own pixels.
// `points` are those of a tile to try a click at, as shares of its sides.
const [shapes, points] = arguments;
const styleOf = (element) => getComputedStyle(element);
// A radio button's tile is its `::after`, which shows even where the button is no move and does not.
const isRadio = (element) => element.matches("[type=radio]");
const paintOf = (element) => getComputedStyle(element, isRadio(element) ? "::after" : null);
const isShown = (element) =>
  element.checkVisibility({ visibilityProperty: !isRadio(element), opacityProperty: true }) ||
  styleOf(element).display == "contents";
const CONTROLS = "a[href], button, select";
const controlOf = (element) =>
  element && isRadio(element) && styleOf(element).visibility == "visible" ? element
    : element?.closest("a[href]") ?? element?.closest(CONTROLS);
const sides = ({ left, top, right, bottom }) => [left, top, right, bottom];

function shownIn(element) {
  return [...element.children].filter(isShown).flatMap((child) => [child, ...shownIn(child)]);
}
const elements = shownIn(document.body);
const texts = [document.body, ...elements].flatMap((element) =>
  element.matches("style, title, option") ? [] : [...element.childNodes].filter((node) => node.nodeType == 3),
).sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));

function rangeOver(node, from, to) {
  const range = document.createRange();
  range.selectNodeContents(node);
  if (to) range.setStart(node, from), range.setEnd(node, to);
  return range;
}

const parts = (colour) => colour.match(/[\d.]+/g).map(Number);
// A colour as it is seen over another.
function over(colour, under) {
  const [red, green, blue, alpha = 1] = parts(colour);
  return `rgb(${[red, green, blue].map((part, n) => Math.round(part * alpha + parts(under)[n] * (1 - alpha)))})`;
}
const backgroundOf = (element) =>
  element ? over(paintOf(element).backgroundColor, backgroundOf(element.parentElement)) : "rgb(255,255,255)";

// Null where it is not seen at all. A browser gives a colour that it has worked out as lch().
function colourOf(element) {
  const { color } = paintOf(element), light = parts(color)[0] > 50 ? 255 : 0;
  if (color.startsWith("lch")) return `rgb(${[light, light, light]})`;
  return parts(color)[3] == 0 ? null : over(color, backgroundOf(element));
}

// What a click reaches at each point: 0 for nothing, or a control's number.
const controls = [];
function reached([left, top, right, bottom]) {
  return points.map(([x, y]) => {
    const control = controlOf(document.elementFromPoint(left + x * (right - left), top + y * (bottom - top)));
    return control ? controls.indexOf(control) + 1 || controls.push(control) : 0;
  });
}

const tile = (element, text, box, ink) => ({
  text, box, ink, reached: reached(box), isControl: !!controlOf(element),
  colour: colourOf(element), background: backgroundOf(element),
});

// A box holds only text, and has a width of its own.
const isBox = (element) =>
  !element.children.length && !element.matches("select, i") &&
  (/^(inline-|table-cell)/.test(styleOf(element).display) || /grid/.test(styleOf(element.parentElement).display));
const boxes = elements.filter(isBox), taken = new Set();

function boardOfBoxes(count) {
  for (const holder of [...elements, document.body].filter((element) => element.children.length)) {
    const inside = boxes.filter((box) => holder.contains(box) && !taken.has(box));
    if (inside.length != count) continue;
    inside.forEach((box) => taken.add(box));
    return inside.map((box) => {
      const text = isRadio(box) ? /"(.*)"/.exec(paintOf(box).content)[1] : box.textContent;
      const ink = isRadio(box) ? box : rangeOver(box);
      return tile(box, text, sides(box.getBoundingClientRect()), sides(ink.getBoundingClientRect()));
    });
  }
}

// Or plain letters are spaced out, in rows, over the background of the <pre> that holds them.
const pre = elements.find((element) => element.matches("pre, pre>p") && parseFloat(styleOf(element).letterSpacing))
  ?.closest("pre");
function boardOfLetters(columns, rows) {
  const lines = [[]];
  for (const node of texts.filter((node) => pre.contains(node)))
    [...node.data].forEach((letter, at) => (letter == "\n" ? lines.push([]) : lines.at(-1).push([node, at])));
  while (lines.length && !lines.at(-1).length) lines.pop();
  const cells = lines.slice(-rows).flat(), board = pre.getBoundingClientRect();
  if (cells.length != columns * rows) return;
  const [width, height] = [board.width / columns, board.height / rows];
  return cells.map(([node, at], cell) => {
    const [left, top] = [board.left + (cell % columns) * width, board.top + Math.floor(cell / columns) * height];
    const drawn = [...rangeOver(node, at, at + 1).getClientRects()].at(-1), ink = sides(drawn);
    ink[2] -= parseFloat(styleOf(node.parentElement).letterSpacing) || 0;
    taken.add(node);
    return tile(node.parentElement, node.data[at], [left, top, left + width, top + height], ink);
  });
}

const boards = shapes.map(([columns, rows]) =>
  (pre ? boardOfLetters(columns, rows) : boardOfBoxes(columns * rows)) ?? null);
const isInTile = (node) => taken.has(node) || taken.has(node.parentElement);
const page = document.scrollingElement ?? document.body;
return {
  title: document.title,
  window: [innerWidth, innerHeight],
  size: [page.scrollWidth, page.scrollHeight],
  boards,
  words: texts.filter((node) => node.data.trim() && !isInTile(node) && !node.parentElement.matches("x>i, pre>i")).map((node) => ({
    text: node.data.trim(),
    size: parseFloat(styleOf(node.parentElement).fontSize),
    isFixedWidth: /monospace/.test(styleOf(node.parentElement).fontFamily),
    colour: colourOf(node.parentElement),
    background: backgroundOf(node.parentElement),
  })),
  controls: elements
    .filter((element) => element.matches(CONTROLS) && element.textContent.trim())
    .filter((element) => ![element, ...element.childNodes].some((node) => taken.has(node)))
    .map((element) => ({
      text: element.innerText.trim(),
      box: sides(element.getBoundingClientRect()),
      isFixedWidth: /monospace/.test(styleOf(element).fontFamily),
      isInRow: element.parentElement.matches("nav"),
    })),
};
