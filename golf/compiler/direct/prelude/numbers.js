// Floats, and numbers as text. A `$name` that is no parameter is another function of the prelude.

// A float where it must differ from an int: a Number object, whose member 0 is 1.
const box = ($x) => Object.assign($x, [1]);

const unbox = ($it) => $it && $it.valueOf();

// JavaScript's arithmetic may leave a whole number as -0, which float() must not pass on.
const toDouble = ($x) => $x[0] ? +$x : Number($x) || 0;

// a / b for large integers. Python rounds once, so they cannot be rounded first.
// The largest shift that does not overflow leaves over 300 bits of any quotient.
const wideQuotient = ($a, $b) =>
  [0, 350, 700].map($half => Number((BigInt($a) << BigInt($half * 2)) / BigInt($b)) / 2 ** $half / 2 ** $half)
    .findLast($it => $it * 0 == 0) || 0 / Number($b);

// round(x). Python rounds a half to the even number, and Math.round() rounds it up.
const roundHalfEven = ($x) => Math.round($x) - (($x % 2 + 2) % 2 == .5 && $x * 2 % 1 == 0);

// round(x, places).
const roundToPlaces = ($x, $places) =>
  Math.abs($x) < 1e21 ? Math.sign($x) * $fixedDigits(Math.abs($x), $places) : +$x;

// x // y for floats that are not negative. x / y may round up to a whole number, and this cannot.
const floorDivide = ($x, $y) => Math.round(($x - $x % $y) / $y);

// x // y and x % y for any floats. The remainder has the sign of y, even where it is 0. NaN stays.
const floatQuotient = ($x, $y) =>
  -Math.round(($x % $y && $x < 0 != $y < 0) - ($x - $x % $y) / $y) || $x / $y * 0;

const floatRemainder = ($x, $y) => ($x %= $y) ? $x < 0 != $y < 0 ? $x + $y : $x : $x * $x / $y;

// x ** y. An engine's `**` may be worse than its square root, and has 1 ** Infinity as NaN.
const floatPower = ($x, $y) => $y == .5 ? Math.sqrt($x) + 0 : $x == 1 ? 1 : $x ** $y;

const copySign = ($x, $y) => $y < 0 | 1 / $y < 0 ? -Math.abs($x) : Math.abs($x);

const isFinite = ($x) => $x * 0 == 0;

const isNan = ($x) => Object.is(+$x, NaN);

// float(text), for a text that spells one.
const parseFloat = ($text) => +$text.replace(/_/g, '').replace(/inf\w*/i, '1e999');

// str(x) for a float from 0 to 1e16: `1.0` where JavaScript has `1`, and `1e-05` for `0.00001`.
const floatText = ($x) =>
  $x && $x < 1e-4 ? $x.toExponential().replace(/-(.)$/, '-0$1') : $x + ($x % 1 ? '' : '.0');

// The rest take a finite float that is not negative. This one is str(x).
const shortestDigits = ($x) => $x && $x < 1e-4 | $x >= 1e16
  ? $x.toExponential().replace(/-(?=.$)/, '-0')
  : $x + ($x % 1 ? '' : '.0');

// toFixed() rounds an exact half up. Where Python rounds it down, its last digit is cut off.
const fixedDigits = ($x, $places) => $x * 2 ** $places % 2 == .5
  ? $x.toFixed($places + 1).replace(/\.?5$/, '')
  : $x.toFixed($places);

// The format `f`. From 1e21 on, toFixed() would give an exponent.
const fixedFormat = ($x, $places) =>
  $x < 1e21 ? $fixedDigits($x, $places) : BigInt($x) + (0).toFixed($places).slice(1);

// The same for more places than toFixed() takes. `$x` is scaled until it is whole, and so is `$unit`.
const longFixedFormat = ($x, $places, $unit) => $x % 1
  ? $longFixedFormat($x * 2 ** 32, $places, $unit << 32n)
  : ($x = BigInt($x) * 10n ** BigInt($places), ($x * 2n + $unit - 1n + $x / $unit % 2n) / $unit / 2n + '')
    .padStart($places + 1, 0).replace(RegExp('(?=.)(?=.{' + $places + '}$)'), '.');

// The format `e`, with the same care for a half.
const exponentFormat = ($x, $places, $all) => (
  $all = $x.toExponential(99),
  /^[02468]\.?50*e/.test($all.slice($places && $places + 1))
    ? $all.replace(/.*(?=e)/, $all.slice(0, $places ? $places + 2 : 1))
    : $x.toExponential($places)
).replace(/[+-](?=.$)/, '$&0');

// The format `g`. With `$point`, it is the one without a letter, which keeps a digit after the point.
const generalFormat = ($x, $places, $point, $text, $power) => (
  $text = $exponentFormat($x, $places - 1),
  $power = +$text.split('e')[1],
  $power < -4 | $power >= $places - $point
    ? $text.replace(/\.?0+e/, $x ? 'e' : '0e')
    : ($fixedFormat($x, $places - 1 - $power) + ($places - 1 - $power ? '' : '.0'))
      .replace($point ? /\B0+$/ : /\.?0+$/, '')
);

// The format `,`: a comma before each three digits that stand ahead of the point.
const withCommas = ($digits) => $digits.replace(/(?<!\..*)\B(?=(\d{3})+\b)/g, ',');
