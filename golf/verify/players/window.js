// As much of a browser as a game needs: loading, a URL, events, timers and seeded dice.
// players/window.py drives it. The tree is built only if a script asks for it, which is slow.
// Loading runs once for each state of a game, so it avoids destructuring, which QuickJS does slowly.
(() => {
  const dom = __dom;
  let address, parts;
  let markup, fed, parser, body, parsing, written, closed, evaluate;
  let url, destination, lastTimer, windowListeners, now;
  const timers = new Map(), stored = new Map();
  const HANDLERS = [...Object.keys(dom.noHandlers), "onpointercancel"];

  function tree() {
    if (!body) {
      dom.elements = [];
      parser = new dom.Parser((body = new dom.Element("body")));
    }
    parser.feed(markup.slice(fed));
    fed = markup.length;
    return body;
  }

  const isShown = (node) => !!node && (node == body || isShown(node.parentNode));
  // An element's id is a global variable, until the script takes the name for itself.
  dom.noticeIds = (text) => {
    if (!text.includes("id=")) return;
    for (const [, ...spelt] of text.matchAll(/[\s"']id=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g)) {
      const id = dom.decode(spelt.join(""));
      const settings = { configurable: true, enumerable: true };
      const set = (value) =>
        Object.defineProperty(globalThis, id, { ...settings, value, writable: true });
      let found;
      const get = () => (isShown(found) ? found : (found = document.getElementById(id)));
      if (!(id in globalThis)) Object.defineProperty(globalThis, id, { ...settings, get, set });
    }
  };
  function addMarkup(text) {
    markup += text;
    dom.noticeIds(text);
  }

  // Writing once the page is parsed replaces it, and erases every listener.
  function open() {
    if (parsing) return;
    markup = "", fed = 0, body = null, parsing = written = true, closed = false;
    windowListeners = document.listeners = undefined;
    for (const name of HANDLERS) delete globalThis[name], delete document[name];
  }
  function write(...pieces) {
    if (!parsing) open();
    let text = "";
    for (let at = 0; at < pieces.length; at++) text += String(pieces[at]);
    addMarkup(text);
  }

  const part = (pattern) => pattern.exec(url)?.[0] ?? "";
  const go = (href) => { destination = String(href); };
  const location = {
    get href() { return address + url; },
    set href(href) { go(href); },
    get search() { return part(/^\?[^#]+/); },
    set search(query) { go(String(query).replace(/^\??/, "?")); },
    get hash() { return part(/#.+/); },
    set hash(fragment) { go(String(fragment).replace(/^#?/, "#")); },
    get pathname() { return address.replace(/.*\/\/[^/]*/, ""); },
    assign: go,
    replace: go,
    reload: () => go(url),
    toString: () => address + url,
  };
  dom.resolve = (href) =>
    href[0] == "?" ? address + href : /^(#|$)/.test(href) ? address + part(/^[^#]*/) + href : href;

  const find = (method) => (selector) => tree()[method](selector);
  const document = {
    write,
    writeln: (...pieces) => write(...pieces, "\n"),
    open,
    close() { if (written) closed = true, parsing = false; },
    get location() { return location; },
    set location(href) { go(href); },
    get body() { return tree(); },
    get head() { return tree(); },
    get documentElement() { return tree(); },
    get activeElement() { return isShown(dom.focused) ? dom.focused : tree(); },
    get links() { return tree().querySelectorAll("a[href]"); },
    getElementById: (id) => tree().descendants.find((element) => element.id == id) ?? null,
    querySelector: find("querySelector"),
    querySelectorAll: find("querySelectorAll"),
    getElementsByTagName: find("getElementsByTagName"),
    getElementsByClassName: find("getElementsByClassName"),
    createElement: (tag) => (tree(), new dom.Element(tag)),
    createTextNode: dom.createTextNode,
    addEventListener: (...given) => dom.Element.prototype.addEventListener.apply(document, given),
  };

  const startTimer = (repeats) => (action, delay = 0, ...given) => {
    const run = typeof action == "function" ? () => action(...given) : () => evaluate(action);
    timers.set(++lastTimer, { run, due: now + +delay, period: repeats && Math.max(delay, 1) });
    return lastTimer;
  };
  const stopTimer = (timer) => void timers.delete(timer);
  const nextTimer = () => [...timers].sort((a, b) => a[1].due - b[1].due)[0];
  function ring([number, timer]) {
    now = Math.max(now, timer.due);
    timer.period ? (timer.due = now + timer.period) : timers.delete(number);
    timer.run();
  }
  const localStorage = {
    getItem: (key) => stored.get(String(key)) ?? null,
    setItem: (key, value) => void stored.set(String(key), String(value)),
    removeItem: (key) => void stored.delete(String(key)),
  };
  const history = { state: null, replaceState(state) { history.state = state; } };
  const nothing = () => {};
  const [WIDTH, HEIGHT] = dom.windowSize, FRAME = 16;
  // A desktop with a mouse. Lengths are in px or em.
  const matches = (query) => query.split(",").some((each) =>
    [...each.matchAll(/\(([^)]*)\)/g)].every(([, test]) => {
      const [, bound, side, sign, size, unit] =
        /(min|max)?-?(width|height) *(:|[<>]=?) *([\d.]+)(\w*)/.exec(test) ?? [];
      if (!side) return /landscape|light|fine|no-preference|hover(: *hover)?$/.test(test);
      const spare = (side == "width" ? WIDTH : HEIGHT) - size * (unit == "px" ? 1 : 16);
      return spare ? spare > 0 == (bound == "min" || sign[0] == ">") : !/^[<>]$/.test(sign);
    }));
  Object.assign(globalThis, {
    document,
    window: globalThis,
    self: globalThis,
    top: globalThis,
    close: nothing,
    // The window is the one that real browsers are given, and nothing is laid out in it.
    innerWidth: WIDTH, outerWidth: WIDTH, innerHeight: HEIGHT, outerHeight: HEIGHT,
    devicePixelRatio: 1, scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0,
    screen: { width: WIDTH, availWidth: WIDTH, height: HEIGHT, availHeight: HEIGHT },
    visualViewport: { width: WIDTH, height: HEIGHT, scale: 1, addEventListener: nothing },
    navigator: { userAgent: "", language: "en", maxTouchPoints: 0 },
    matchMedia: (query) => ({ matches: matches(query), addEventListener: nothing }),
    scroll: nothing, scrollTo: nothing, scrollBy: nothing, focus: nothing, getSelection: () => "",
    requestAnimationFrame: (action) => setTimeout(action, FRAME, FRAME),
    cancelAnimationFrame: (timer) => void timers.delete(timer),
    console: { log: nothing, warn: nothing, error: nothing },
    setTimeout: startTimer(false),
    setInterval: startTimer(true),
    clearTimeout: stopTimer,
    clearInterval: stopTimer,
    localStorage,
    history,
    addEventListener(type, listener) { ((windowListeners ??= {})[type] ??= []).push(listener); },
  });
  Object.defineProperty(globalThis, "location", { get: () => location, set: go, configurable: true });

  // A handler sees its element and the document; on <body> it sees only the window.
  const handler = (code, scope) =>
    `(function (event) {${scope == "body" ? "" : "with (document) with (this)"} {${code}\n}})`;
  const ON_THE_WINDOW = /^(load|key|hashchange)/;

  // Returns whether the browser should go on to do what it does by default.
  function dispatch(target, type, details) {
    let prevented = false, stopped = false;
    const event = (globalThis.event = {
      type,
      target,
      timeStamp: now, detail: 0, button: 0,
      ctrlKey: false, altKey: false, metaKey: false, shiftKey: false,
      preventDefault() { prevented = true; },
      stopPropagation() { stopped = true; },
      ...details,
    });
    const path = [];
    for (let node = target; node instanceof dom.Element; node = node.parentNode) path.push(node);
    for (const node of [...path, document, globalThis]) {
      const code = !ON_THE_WINDOW.test(type) || node == body || node.localName == "input" ? node.getAttribute?.("on" + type) : "";
      const own = node["on" + type] ?? (code && evaluate(handler(code, node.localName)));
      event.currentTarget = node;
      if (typeof own == "function" && own.call(node, event) === false) prevented = true;
      const listeners = node == globalThis ? windowListeners : node.listeners;
      for (const listener of listeners?.[type] ?? []) listener.call(node, event);
      if (stopped) break;
    }
    return !prevented;
  }
  dom.compiled = (code, element) => evaluate(handler(code, element.localName));
  dom.click = (element, detail = 0) => {
    if (element.disabled) return;
    const link = element.closest("a[href]");
    if (dispatch(element, "click", { detail }) && link) go(link.getAttribute("href"));
  };

  // If the press draws the page again, a finger's click lands on whatever has come to stand there.
  function tap(element) {
    const point = { x: 300, y: 300 }, hearsPresses = element.hasAttribute("onpointerdown");
    if (hearsPresses || isListening("pointerdown")) {
      const place = hearsPresses && body.descendants.indexOf(element);
      dispatch(element, "pointerdown", point);
      if (!isShown(element)) element = tree().descendants[place];
      if (!element || element.hidden) element = body;
      dispatch(element, "pointerup", point);
    }
    dom.click(element, 1);
  }

  const globally = eval;
  function runScript(code) {
    // What `let` declares must go with the page, so later code runs inside this script's scope.
    if (!/\b(let|const|class)\s/.test(code)) evaluate(code);
    else evaluate(code + "\n;__golf.enter((code) => eval(code))");
  }

  const isListening = (type) =>
    !!(globalThis["on" + type] || document["on" + type] || windowListeners?.[type] ||
      document.listeners?.[type]);

  const loader = { id: "", style: {}, ...dom.noHandlers };
  let scrolls;
  const actions = {
    load(newUrl, isReload) {
      if (!isReload) stored.clear(), history.state = null;
      for (const name of Object.keys(globalThis))
        if (!delete globalThis[name]) globalThis[name] = undefined;
      url = newUrl, markup = "", fed = 0, body = null, parsing = true, evaluate = globally;
      timers.clear();
      lastTimer = now = 0;
      document.hidden = false;
      windowListeners = document.listeners = document.onkeydown = document.onclick = undefined;
      document.URL = document.documentURI = document.baseURI = address + url;
      document.bgColor = document.title = "";
      for (const each of parts) {
        const scope = each[0], text = each[1];
        if (scope == "markup") addMarkup(text);
        else if (scope == "script") runScript(text);
        else {
          parsing &&= written;
          const compiled = evaluate == globally ? (each[2] ??= globally(handler(text, scope))) : 0;
          (compiled || evaluate(handler(text, scope))).call({ __proto__: loader });
        }
      }
      parsing &&= written;
      if (isListening("DOMContentLoaded")) dispatch(null, "DOMContentLoaded");
      if (isListening("load")) dispatch(null, "load");
    },
    reload: () => actions.load(url, true),
    click: (serial) => (tree(), tap(dom.elements[serial])),
    "right click"(number, way) {
      const cell = tree().descendants.filter((element) => element.oncontextmenu)[number];
      if (way == "Shift+Enter") {
        if (dispatch(cell, "keydown", { key: "Enter", shiftKey: true })) dom.click(cell);
      } else if (way) {
        dispatch(cell, "touchstart");
        now += 600;
        if (dispatch(cell, "touchend")) dom.click(cell, 1);
        now -= 600;
      } else if (dispatch(cell, "contextmenu")) throw "a right click also opens the browser's menu";
    },
    typing(number, text) {
      const field = tree().querySelectorAll("input")[number];
      field.focus();
      field.value = field.getAttribute("type") == "number" && isNaN(text) ? "" : text;
      dispatch(field, "input");
      if (dispatch(field, "keydown", { key: "Enter", which: 13, keyCode: 13 }) && isShown(field)) {
        dispatch(field, "change");
        if (field.closest("form") && dispatch(field.closest("form"), "submit")) go("?");
      }
      if (isShown(field)) dispatch(field, "keyup", { key: "Enter", which: 13, keyCode: 13 });
    },
    keyInField(number, key) {
      if (!dispatch(tree().querySelectorAll("input")[number], "keydown", { key }))
        throw `the key ${key} cannot be typed in a field`;
    },
    tick() { if (timers.size) ring(nextTimer()); },
    pass(milliseconds) {
      const end = now + milliseconds;
      while (timers.size && nextTimer()[1].due <= end) ring(nextTimer());
      now = end;
    },
    hide() { document.hidden = true; },
    clickLink: (href) => document.links.find((link) => link.getAttribute("href") == href)?.click(),
    choose(menu, option) {
      const element = tree().querySelectorAll("select")[menu];
      element.selectedIndex = option;
      for (const type of ["input", "change"]) dispatch(element, type);
    },
    press(key, code, which, modifier) {
      try {
        scrolls = dispatch(tree(), "keydown", { key, code, which, keyCode: which, [modifier]: true });
      } catch (thrown) {
        throw `${thrown}, on the key '${key}'${modifier && " with " + modifier}`;
      }
    },
    swipe(right, down) {
      const isStill = (button) => !button.hasAttribute("onpointerdown");
      const target = tree().querySelectorAll("button").findLast(isStill) ?? body;
      for (const [distance, touch, pointer] of [[0, "start", "down"], [1, "move", "move"], [1, "end", "up"]]) {
        const [x, y] = [300 + 150 * right * distance, 300 + 150 * down * distance];
        const point = { x, y, clientX: x, clientY: y, pageX: x, pageY: y, screenX: x, screenY: y };
        const touches = touch == "end" ? [] : [point];
        dispatch(target, "pointer" + pointer, { ...point, pointerType: "touch" });
        dispatch(target, "touch" + touch, { touches, targetTouches: touches, changedTouches: [point] });
      }
    },
    run(code) { globalThis.event = { target: tree() }, evaluate(code); },
    wait(rounds) {
      while (timers.size && rounds--)
        for (const timer of [...timers]) if (timers.has(timer[0])) ring(timer);
    },
  };

  // Elements and functions are no part of a state, and nor is an array that holds itself.
  function memory(wanted) {
    const data = (value, depth) =>
      Array.isArray(value) && depth ? value.map((each) => data(each, depth - 1))
      : typeof value == "bigint" ? Number(value)
      : value instanceof Object ? {} : value;
    const found = {};
    for (const [name, array] of Object.entries(globalThis))
      if (Array.isArray(array))
        for (const [end, value] of [["", array], ["[0]", array[0]], [".at(-1)", array.at(-1)]])
          if (!wanted.length || wanted.includes(name + end))
            found[name + end] = JSON.stringify(data(value, 8));
    return JSON.stringify(found);
  }

  // Each call gives what players/window.py reads as a `Result`.
  function perform(action, seed, marking, ...given) {
    let error = "";
    const dice = __seedDice(seed);
    destination = null;
    scrolls = written = closed = false;
    try {
      actions[action](...given);
    } catch (thrown) {
      error = String(thrown) || "an empty error";
    }
    const page = marking < 0 ? "" : marking > 1 ? memory(given.slice(1)) : marking || body ? dom.markupOf(tree(), marking) : markup;
    const hearsClicks = isListening("click") || (body ? dom.elements.some(dom.listens) : markup.includes("onclick"));
    return JSON.stringify([
      page.toWellFormed(), error, written && !closed, String(document.bgColor ?? ""), destination,
      scrolls, hearsClicks, dice, timers.size ? [...timers.values()].map(({ due }) => due - now).sort((a, b) => a - b) : [],
    ]);
  }

  globalThis.__golf = {
    prepare(json) { [address, parts] = JSON.parse(json); },
    enter(scope) { evaluate = scope; },
    perform,
  };
  // All that is enumerable from now on is the page's, and goes at the next load.
  for (const name of Object.keys(globalThis))
    Object.defineProperty(globalThis, name, { enumerable: false });
})();
