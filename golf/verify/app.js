// As much of a DOM as an app needs: menus, buttons, text, timers and seeded chance.
(() => {
  let elements, timers, lastTimer = 0, seed;

  class Element {
    constructor({ tag, id = "", text = "", options = [], selectedIndex = 0, onclick = null }) {
      Object.assign(this, { tag, id, innerText: text, options, selectedIndex });
      Object.assign(this, { style: {}, children: [], onclick: onclick && Function(onclick) });
    }
    get value() { return this.options[this.selectedIndex]; }
    set textContent(text) { this.innerText = text; }
    set innerHTML(markup) {
      const buttons = [...String(markup).matchAll(/<button(?:[^>]*? onclick=([^ >]+))?[^>]*>([^<]*)/g)];
      this.children = buttons.map(([, onclick, text]) => new Element({ tag: "button", text, onclick }));
    }
  }

  // The generator of Park and Miller: small, and even enough to measure rates with.
  Math.random = () => ((seed = (seed * 48271) % 2147483647) - 1) / 2147483646;
  globalThis.setTimeout = (action, delay) => (timers.set(++lastTimer, [action, delay]), lastTimer);
  globalThis.clearTimeout = (timer) => timers.delete(timer);

  const cells = () => elements.find((element) => element.children.length)?.children ?? [];
  const click = (element) => void element.onclick?.call(element, { target: element });

  Object.assign(__golf, {
    open(described, firstSeed) {
      __golf.visit("", "");
      elements = described.map((description) => new Element(description));
      for (const element of elements) if (element.id) globalThis[element.id] = element;
      document.body = new Element({ tag: "body" });
      timers = new Map();
      seed = firstSeed;
    },
    look: () => JSON.stringify([
      cells().map((cell) => String(cell.innerText)),
      elements.map((element) => element.innerText).join("\n"),
      [...timers.values()].map(([, delay]) => delay),
    ]),
    clickCell: (number) => click(cells()[number]),
    press(label) {
      const button = elements.find(({ tag, innerText }) => tag == "button" && innerText == label);
      if (!button) throw new Error(`there is no ${label} button`);
      click(button);
    },
    choose(menu, option) {
      elements.filter(({ tag }) => tag == "select")[menu].selectedIndex = option;
    },
    wait() {
      for (const [timer, [action]] of [...timers]) {
        timers.delete(timer);
        action();
      }
    },
  });
})();
