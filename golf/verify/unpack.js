// As much of a browser as an unpacker needs, and no more: a script that looks at anything else,
// such as the query or the clock, fails here and so is no unpacker. See golf/verify/unpack.py.
(() => {
  let written = "", evaluated = "", closed = false, request = null, deliver;

  class DecompressionStream {
    constructor(format) { this.format = format; }
  }
  // Holds either bytes, or the bytes that were piped through a DecompressionStream.
  class Response {
    constructor(source) {
      this.source = source;
      this.body = { pipeThrough: ({ format }) => ({ format, bytes: source }) };
    }
    text() {
      const { format, bytes } = this.source;
      const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      request = { format, bytes: Array.from(view) };
      return new Promise((resolve) => { deliver = resolve; });
    }
  }
  const only = (object) => new Proxy(object, {
    get(target, name) {
      if (typeof name == "string" && !(name in target)) throw new ReferenceError(name);
      return target[name];
    },
  });
  const document = only({ write(text) { written += text; }, close() { closed = true; } });
  const runScript = eval;
  globalThis.eval = (code) => { evaluated += code; };
  Object.assign(globalThis, { document, DecompressionStream, Response });
  delete globalThis.Date;
  delete globalThis.performance;
  delete Math.random;

  let builtIn;
  globalThis.__unpack = {
    run(isHandler, code) {
      if (isHandler) globalThis.location = only({ hash: "" });
      // This code is the unpacker's own, and not the page's.
      if (isHandler && code.startsWith("eval(unescape(")) globalThis.eval = runScript;
      builtIn = new Set(Object.keys(globalThis));
      if (isHandler) Function(`with (document) {${code}\n}`)();
      else runScript(code);
      return request;
    },
    deliver: (text) => deliver(text),
    result() {
      const variables = Object.keys(globalThis).filter((name) => !builtIn.has(name));
      return [written, closed, evaluated, variables];
    },
  };
})();
