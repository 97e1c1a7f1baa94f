// A page of radio buttons as text, with each that a key can reach between two marks. `unequal` has the
// labels of those that only a key, or only a click, reaches. golf/browsers/css.py runs this.
const [open, close] = arguments;
const moves = [], unequal = [];
let depth = 0;

const partsOf = (value) => value.match(/"(\\.|[^"\\])*"|[\w-]+/gs) ?? [];
const unquoted = (string) =>
  string.slice(1, -1).replace(/\\([\da-f]+) ?|\\(.)/gis, (_, hex, sign) => sign ?? String.fromCodePoint(parseInt(hex, 16)));

function after(element) {
  const { content, quotes, visibility } = getComputedStyle(element, ":after");
  const opening = partsOf(quotes).filter((_, at) => at % 2 == 0);
  const text = partsOf(content).map((part) => {
    if (part.endsWith("open-quote")) depth++;
    if (part == "open-quote") return unquoted(opening.slice(0, depth).at(-1));
    return part[0] == '"' ? unquoted(part) : "";
  });
  return visibility == "visible" ? text.join("") : "";
}

function button(input) {
  const label = after(input);
  if (input.checked) return label;
  input.scrollIntoView({ block: "nearest", inline: "nearest" });
  input.focus();
  const { x, y, width, height } = input.getBoundingClientRect();
  const takesKeys = document.activeElement == input;
  if (takesKeys != (document.elementFromPoint(x + width / 2, y + height / 2) == input)) unequal.push(label);
  if (takesKeys) moves.push(input);
  return takesKeys ? open + label + close : label;
}

function read(node) {
  if (node.nodeType == Node.TEXT_NODE) return node.data;
  if (node.nodeType != Node.ELEMENT_NODE) return "";
  const { display } = getComputedStyle(node);
  if (display == "none") return "";
  if (node.matches("br")) return "\n";
  if (node.matches("input")) return button(node);
  if (node.matches("a[href]")) return open + node.innerText + close;
  const text = [...node.childNodes].map(read).join("") + after(node);
  return display.startsWith("inline") ? text : `\n${text}\n`;
}

return { marked: read(document.body), moves, unequal };
