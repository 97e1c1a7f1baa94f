// Runs scripts of query pages, and compares what they write with what the first one wrote.
// A script's variables are globals, as in a browser, and they are deleted before each run.

const ADDRESS = "http://localhost/page.html";
const LINK = /\bhref=(?:"[^"]*"|[^\s>]*)/g;
// The runs that a script must pass to be worth the full proof.
const QUICK_CASES = 48;
// A script may take so many times the steps of the first, and a few more.
const SLOWDOWN = 2, SPARE_STEPS = 200;
// For listing a region's cases, which is about 2,000 of them, and the values of an input.
const MOST_FOR_REGION = 60000, MOST_VALUES = 100;
const NOTE = /(?<=\0)[^\n]*/g;
const MOST_STEPS = 100000, STEPS_PER_RUN = 25;

var work = 0, fuel = 0, URL, location = {}, self = {}, bgColor;
let variables = [], reference, written, isOpen, dice, sides;
// Each has a query, the dice that it rolls and their sides, and what the first script did.
const queries = new Set();
let cases = [], mangled = [];

// Older browsers have no `keys().map`, so no edit may come to rely on it.
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];

// An edit may set `a[3e9]`, and printing that array would go through every gap without fuel.
const { join } = Array.prototype;
Array.prototype.join = function (between) {
  return this.length > MOST_STEPS ? stall() : join.call(this, between);
};

function write(...parts) {
  isOpen = true;
  for (const part of parts) written += `${part}`;
}

function close() {
  isOpen = false;
}

function roll(count) {
  return dice[sides.push(count) - 1] ?? 0;
}

// A value as JavaScript, which tells it from any other. Strings and arrays come out with no links.
function spelt(value) {
  if (Array.isArray(value)) return `[${value.map(spelt)}]`;
  if (typeof value == "string") return JSON.stringify(value).replaceAll("=", "\\x3d");
  return isUnusable(value) ? stall() : Object.is(value, -0) ? "-0" : `${value}`;
}

function note(value) {
  write("\0", spelt(value), "\n");
}

function stall() {
  throw new RangeError("out of fuel");
}

// All that a player can tell of a run, or undefined if the script throws.
function run(script, { query, rolls, steps }) {
  for (const name of variables) delete globalThis[name];
  [URL, location.search, bgColor] = [ADDRESS + query, query.length > 1 ? query : "", ""];
  [written, isOpen, dice, sides, self.onkeydown] = ["", false, rolls, [], undefined];
  const given = (fuel = steps * SLOWDOWN + SPARE_STEPS);
  try {
    script();
    // The parser drops a line end straight after <pre>, and those at the very end do not show.
    const page = written.replace(/^(<pre[^>]*>)\n(?!\n)/, "$1").replace(/\n+$/, "");
    return `${isOpen} ${sides} ${!self.onkeydown} ${bgColor}\n${page}`;
  } catch {
    return undefined;
  } finally {
    work += STEPS_PER_RUN + given - fuel;
  }
}

function compiled(code) {
  work += code.length >> 3;
  try {
    return Function(code);
  } catch {
    return stall;
  }
}

// The query as a browser gives it to the next page. Undefined where that is not sure.
function followed(href) {
  const text = href.replaceAll("&quot;", '"');
  const isPlain = /^\?[^&#\t\n\r]*$/.test(text) && !text.endsWith(" ");
  if (isPlain) return text.replace(/[^!-~]+|["<>]/gu, encodeURIComponent).replaceAll("'", "%27");
}

// The cases that links lead to from a query, but for those that are known. Undefined if they
// take more than so much work.
function crawl(start, most) {
  const seen = new Set([start]), links = new Set(), found = [], begun = work;
  let done = 0;
  for (const query of seen) {
    for (let rolls = []; rolls; rolls = nextRolls(rolls)) {
      const each = { query, rolls, steps: MOST_STEPS };
      each.outcome = run(reference, each);
      each.steps = MOST_STEPS * SLOWDOWN + SPARE_STEPS - fuel;
      if (each.outcome === undefined || work - begun > most) return undefined;
      if (!sides.every((count) => Number.isInteger(count) && count > 0)) return undefined;
      found.push(each);
      for (const link of written.match(LINK) ?? []) {
        if (links.has(link)) continue;
        links.add(link);
        const next = followed(link.replace(/^href=(?:"(.*)"$)?/s, "$1"));
        if (next === undefined) return undefined;
        if (!queries.has(next)) seen.add(next);
      }
    }
    // Give up as soon as the queries that wait, at the pace so far, are far too many.
    const pace = (work - begun) / ++done;
    if (seen.size * pace > 2 * most) return undefined;
  }
  return found;
}

// Counts through every way that the dice of the last run can fall.
function nextRolls(rolls) {
  const all = sides.map((_, at) => rolls[at] ?? 0);
  while (all.length && all.at(-1) + 1 == sides[all.length - 1]) all.pop();
  return all.length ? all.with(-1, all.at(-1) + 1) : undefined;
}

function endsCleanly(script, each) {
  run(script, each);
  return fuel >= 0 && !isOpen;
}

// A case that tells a script apart goes to the front, since it will tell others apart too.
function passes(script, count) {
  for (let at = 0; at < count && at < cases.length; at++) {
    if (run(script, cases[at]) !== cases[at].outcome) {
      if (at) cases.unshift(...cases.splice(at, 1));
      return false;
    }
  }
  return mangled.every((each) => endsCleanly(script, each));
}

function mangledQueries(real) {
  const spoilt = [1, real.length >> 1, real.length - 1].map(
    (at) => `${real.slice(0, at)}x${real.slice(at + 1)}`,
  );
  const cut = real.slice(0, real.length >> 1);
  const foreign = ["?", "?-1", "?1e99", "?xxx", "?0,,.5&a=b", "?" + "9".repeat(40)];
  return [...foreign, ...spoilt, cut, real + real];
}

// In an order that mixes early and late positions.
function mixed(found) {
  const key = (at) => (at * 0.6180339887) % 1;
  return [...found.keys()].sort((a, b) => key(a) - key(b)).map((at) => found[at]);
}

const prover = {
  declare(names) {
    variables = names;
  },

  // Whether the cases could be listed.
  list(code, most) {
    reference = compiled(code);
    const found = crawl("", most);
    if (!(found?.length > 1)) return false;
    cases = mixed(found);
    for (const { query } of cases) queries.add(query);
    const steps = cases.reduce((most, each) => Math.max(most, each.steps), 0);
    mangled = mangledQueries(found.at(-1).query)
      .map((query) => ({ query, rolls: [], steps: 4 * steps }))
      .filter((each) => endsCleanly(reference, each));
    return true;
  },

  // The same for a region, which has only dice. Its work starts from nothing.
  listFalls(code) {
    [reference, work] = [compiled(code), 0];
    return (cases = mixed(crawl("", MOST_FOR_REGION) ?? [])).length > 0;
  },

  noted(code) {
    reference = compiled(code);
    const outcomes = (crawl("", MOST_FOR_REGION) ?? []).map((each) => each.outcome);
    const values = [...new Set(outcomes.join("\n").match(NOTE))];
    // An array may change, and is equal only to itself.
    return values.length <= MOST_VALUES && !values.some((each) => each[0] == "[") && values;
  },

  // The place of the first part with which the script passes the quick cases, or -1.
  firstFit(before, parts, after) {
    return parts.findIndex((part) => passes(compiled(before + part + after), QUICK_CASES));
  },

  proves(code) {
    return passes(compiled(code), Infinity);
  },

  provesFrom(code, query, most) {
    const script = compiled(code), found = queries.has(query) ? [] : crawl(query, most);
    return Boolean(found?.every((each) => run(script, each) === each.outcome));
  },
};

function ask(question) {
  const [name, ...given] = JSON.parse(question);
  return JSON.stringify([prover[name](...given) ?? null, work]);
}
