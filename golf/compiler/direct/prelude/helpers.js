// Library code that is easiest to say in JavaScript. Each body is put where it is needed, with
// its `$` parameters filled in, so a page pays only for those that its game uses.

// repr(text), where all of it is printable.
const quotedPlainly = ($text, $quote) =>
  ($quote = /'/.test($text) > /"/.test($text) ? '"' : "'")
  + $text.replace(/./g, $letter => $letter == $quote | $letter == '\\' ? '\\' + $letter : $letter)
  + $quote;

// repr(text). A character that is not printable goes by its code.
const quoted = ($text, $quote) => (
  $quote = /^[^"]*'[^"]*$/.test($text) ? '"' : "'",
  $quote + $text.replace(/[\\'\p{C}\p{Z}]/gu, ($letter, $code) =>
    $letter == ' ' ? ' ' : $letter == "'" ? $quote == "'" ? "\\'" : "'"
      : '\\' + ('\\tnr'['\\\t\n\r'.indexOf($letter)] || (
        $code = $letter.codePointAt().toString(16),
        $code[4] ? 'U' + $code.padStart(8, 0)
          : $code[2] ? 'u' + $code.padStart(4, 0) : 'x' + $code.padStart(2, 0)))
  ) + $quote
);

// Pads a text after its `$start`, as zfill() does after a sign.
const filledAfter = ($text, $width, $fill, $start) =>
  $text.replace($start, $sign => $sign + $fill.repeat(Math.max(0, $width - [...$text].length)));

// text.splitlines(), which gives no empty line at the end.
const splitLines = ($text) => $text ? $text.replace(/\n$/, '').split('\n') : [];

// The form that a letter has at the start of a word: `Ss` for `ß`. A pair such as `ǆ`, and a Greek
// letter over an iota, have one that is no capital. Georgian letters stay as they are.
const titleCase = ($letter, $code) => ($code = $letter.charCodeAt(), !/\p{CWT}/u.test($letter) ? $letter
  : /[\u01c4-\u01cc\u01f1-\u01f3]/.test($letter) ? String.fromCharCode(++$code - $code % 3)
  : /[\u1f80-\u1fa7\u1fb3\u1fc3\u1ff3]/.test($letter) ? String.fromCharCode($code + 8 + ($code > 8111))
  : $letter.toUpperCase().replace(/(?<=\p{Lu}).+/u, $rest => $rest.toLowerCase().replace(/\u03b9/, '\u0345')));

// text.title() or text.capitalize(), for any letters. `$words` finds a word and its first letter.
// The rest is cut from the whole text in small letters, where a sigma has the form that fits.
const capitalised = ($text, $words) => $text.replace($words, ($word, $first, $at) =>
  $titleCase($first) + $text.toLowerCase()
    .slice(...[$first, $word].map($part => ($text.slice(0, $at) + $part).toLowerCase().length)));

// text.casefold(). Through capitals, ß becomes ss. A dotless i stays, and Cherokee folds to capitals.
const caseFolded = ($text) => $text.toLowerCase().replace(/[^\u0131]/gu, $letter =>
  /\p{sc=Cher}/u.test($letter) ? $letter.toUpperCase() : $letter.toUpperCase().toLowerCase());

// An index in UTF-16 units as one in characters, or -1 as it is.
const characterIndex = ($at, $text) => $at < 0 ? -1 : [...$text.slice(0, $at)].length;

// A key that sorts by code point, as Python does. Adding 2e6 gives each number seven digits.
const codePointKey = ($text) => [...$text].map(letter => letter.codePointAt() + 2e6) + '';

// -1, 0 or 1, as sort() wants.
const compare = ($a, $b) => ($a > $b) - ($a < $b);

// The same for two lists. `$inner` compares `$item` with the member of `$b` at `$index`.
const compareLists = ($a, $b, $item, $index, $inner) =>
  $a.reduce((sign, $item, $index) => sign || ($index < $b.length ? $inner : 1), 0)
  || $a.length - $b.length;

// a == b where either may be a string or a number. JavaScript's `==` takes '1' for 1.
const looselyTypedEqual = ($a, $b) => $a == $b && ($a === $a + '') == ($b === $b + '');

// Takes the pair at `$at` out of a dict. `>>> 0` turns -1, for a missing key, into a place past the end.
const popEntry = ($dict, $at, $otherwise) => ($dict.splice($at >>> 0, 1)[0] || [, $otherwise])[1];

// list.splice(at, count, ...new), for more members than a call can take.
const longSplice = ($list, $at, $count, $new) =>
  [...$new, ...$list.splice($at).slice($count)].map(item => $list.push(item));

// The size of a set that is held as bits. Each call clears the lowest.
const countBits = ($bits) => $bits && 1 + $countBits($bits & $bits - 1);

// random.sample(pool, count). It uses the pool up.
const sample = ($pool, $count) =>
  [...Array($count)].flatMap(unused => $pool.splice(Math.random() * $pool.length, 1));

// random.shuffle(list). Each member that is drawn goes to the back, behind those that are left.
const shuffle = ($list, $size) =>
  $list.map((unused, at) => $list.push(...$list.splice(Math.random() * ($size - at), 1)));

// Board.has_line. A cell becomes 1 or 0, and a 2 before each row keeps a line from wrapping.
const hasLine = ($strides, $board, $cell, $place, $width, $isGlyph, $length) =>
  $strides.some(stride => $board.map(($cell, $place) => !($place % $width) * 20 + $isGlyph)
    .join``.match(`1(.{${stride - 1}}1){${$length - 1}}`));

// copy.deepcopy. What was shared in the original is shared in the copy. assign() brings a board's width.
const deepCopier = ($itself) =>
  (original, copies, copy) => original && original.map
    ? copies.get(original) || (
      copies.set(original, copy = []),
      Object.assign(copy, original, original.map(part => $itself(part, copies))))
    : original;

// `for…of` closes a generator that it leaves early, and Python lets it go on later.
const keepOpen = () => iterator => (iterator.return = null, iterator);

// functools.cache. The turn is in the key, since a board's `player` depends on it.
const cached = ($callee, $turn) =>
  (answers => (...given) => answers[JSON.stringify([$turn, given])] ??= $callee(...given))({});
