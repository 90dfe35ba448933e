// The worker that runs a pupil's program, inside the frame. It can fetch nothing, so it is handed
// each file that it needs.

/**
 * @typedef {{files: Record<string, ArrayBuffer>} | {line: string, settings: string}} ToHost
 * @typedef {{kind: "look", place: string, printed: string}
 *   | {kind: "reply", line: string}
 *   | {kind: "ready" | "failed"}} FromHost
 */

const BASE = "https://noughts.invalid/";
const LOOK_MS = 250;
const SIGINT = 2;
// These two keep a greedy program from ending the tab.
const MOST_PAGES = 8192; // of 64 KB
const MOST_WRITTEN_BYTES = 20_000_000;

/** @type {Promise<any>} */
let starting;
/** @type {any} */
let host;
let nextLook = Infinity;

addEventListener("message", async (/** @type {MessageEvent<ToHost>} */ { data }) => {
  try {
    if ("files" in data) {
      starting = start(data.files);
      await starting;
      return postMessage({ kind: "ready" });
    }
    const { FramedHost } = await starting;
    host ??= FramedHost(data.settings, look);
    nextLook = performance.now() + LOOK_MS;
    postMessage({ kind: "reply", line: host.answer(data.line) });
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed" });
  } finally {
    nextLook = Infinity;
  }
});

/**
 * @param {string} place
 * @param {string} printed
 */
function look(place, printed) {
  postMessage({ kind: "look", place, printed });
}

/** @param {Record<string, ArrayBuffer>} files */
async function start(files) {
  /** @param {string} name */
  const importing = (name) =>
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address) => {
    const file = files[String(address).replace(BASE, "")];
    if (!file) throw new TypeError("A program that is being checked has no network.");
    return new Response(file, { headers });
  };
  limitMemory();
  const { startPython } = await importing("site/static/python.js");
  const python = await startPython(BASE, "frame.bin", importing);
  const nowhere = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  python.setStdout(nowhere);
  python.setStderr(nowhere);
  limitFiles(python);
  // Python looks at this now and then, for a signal. With no shared memory, the clock gives one.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < nextLook) return 0;
      nextLook = performance.now() + LOOK_MS;
      return SIGINT;
    },
    set 0(_) {},
  });
  return { FramedHost: python.pyimport("noughts_host.frame").FramedHost };
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength / 65_536 + Number(pages) > MOST_PAGES) throw new RangeError("full");
    return grow.call(this, pages);
  };
}

/**
 * Files are kept outside Python's own memory, so they need a limit of their own.
 * @param {any} python
 */
function limitFiles({ FS, ERRNO_CODES }) {
  const { write, truncate } = FS;
  /** @type {Map<any, number>} */
  const sizes = new Map();
  let total = 0;
  const grow = (/** @type {any} */ node, /** @type {number} */ size) => {
    const more = FS.isFile(node.mode) ? Math.max(0, size - (sizes.get(node) ?? 0)) : 0;
    if (total + more > MOST_WRITTEN_BYTES) throw new FS.ErrnoError(ERRNO_CODES.EFBIG);
    if (more) sizes.set(node, size);
    total += more;
  };
  FS.write = (/** @type {any[]} */ ...call) => {
    const [{ node, position }, , , length, at] = call;
    grow(node, Math.max(at ?? position, node.usedBytes ?? 0) + length);
    return write(...call);
  };
  FS.truncate = (/** @type {any} */ file, /** @type {number} */ size) => {
    grow(typeof file === "string" ? FS.lookupPath(file).node : file, size);
    return truncate(file, size);
  };
}

export {};
