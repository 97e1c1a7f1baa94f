// As much of a browser as a page that writes itself needs. golf/verify/engine.py drives it.
(() => {
  const compiled = new Map();
  let written, closed, builtIn;

  const write = (...pieces) => { written += pieces.map(String).join(""); };
  const location = {};
  const document = {
    write,
    writeln: (...pieces) => write(...pieces, "\n"),
    open() { written = ""; },
    close() { closed = true; },
    location,
  };
  Object.assign(globalThis, { document, location, window: globalThis, self: globalThis });
  globalThis.close = () => {};

  // An event handler sees its element and the document; on <body> it sees only the window.
  const scopes = {
    script: (code) => () => (0, eval)(code),
    body: (code) => Function("event", code),
    element: (code) => Function("event", `with (document) with (this) {${code}\n}`),
  };

  globalThis.__golf = {
    // A fresh load: no variable of the last one survives.
    visit(search, hash) {
      builtIn ??= new Set(Object.getOwnPropertyNames(globalThis));
      for (const name of Object.keys(globalThis))
        if (!builtIn.has(name) && !delete globalThis[name]) globalThis[name] = undefined;
      const href = "http://localhost:8000/page.html" + search + hash;
      const visible = (part) => (part.length > 1 ? part : "");
      Object.assign(location, { href, search: visible(search), hash: visible(hash) });
      location.toString = () => href;
      Object.assign(document, { URL: href, documentURI: href, baseURI: href, bgColor: "", title: "" });
    },
    run(scope, code) {
      written = "";
      closed = false;
      const key = scope + code;
      if (!compiled.has(key)) compiled.set(key, scopes[scope](code));
      compiled.get(key).call({ id: "", style: {} });
    },
    result: () => JSON.stringify([written.toWellFormed(), closed, String(document.bgColor ?? "")]),
  };
})();
