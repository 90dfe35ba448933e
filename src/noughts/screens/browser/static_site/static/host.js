// The worker that runs a pupil's program, inside the frame. It can fetch nothing, so it is handed
// each file that it needs.

/**
 * A Snapshot is Python's memory just after a start, without the half that is only zeros.
 * Parts are what Python is started from. Each script is a data: address.
 * @typedef {{size: number, blocks: Map<number, ArrayBuffer>}} Snapshot
 * @typedef {{scripts: Record<string, string>, files: Record<string, ArrayBuffer>,
 *   snapshot?: Snapshot}} Parts
 * @typedef {Parts | {line: string, settings: string}} ToHost
 * @typedef {{kind: "look", place: string, printed: string}
 *   | {kind: "reply", line: string}
 *   | {kind: "ready", snapshot?: Snapshot}
 *   | {kind: "failed"}} FromHost
 */

const BASE = "https://noughts.invalid/";
const LOOK_MS = 250;
const BLOCK_BYTES = 65_536;
const SIGINT = 2;
const READINGS_A_TICK = 4;
// These two keep a greedy program from ending the tab.
const MOST_PAGES = 8192; // of 64 KB
const MOST_WRITTEN_BYTES = 20_000_000;

/** @type {MessagePort} */
let page;
/** @type {any} */
let FramedHost;
/** @type {any} */
let host;
let nextLook = Infinity;

addEventListener("message", ({ ports }) => {
  [page] = ports;
  page.onmessage = ({ data }) => take(data);
});

/** @param {ToHost} message */
async function take(message) {
  try {
    if ("files" in message) return await start(message);
    host ??= FramedHost(message.settings, look);
    nextLook = Date.now() + LOOK_MS;
    page.postMessage({ kind: "reply", line: host.answer(message.line) });
  } catch (error) {
    console.error(error);
    page.postMessage({ kind: "failed" });
  } finally {
    nextLook = Infinity;
  }
}

/**
 * @param {string} place
 * @param {string} printed
 */
function look(place, printed) {
  page.postMessage({ kind: "look", place, printed });
}

/**
 * Start Python from a snapshot. If there is none, only make one.
 * @param {Parts} parts
 */
async function start({ scripts, files, snapshot }) {
  const importing = (/** @type {string} */ name) => import(scripts[name]);
  serve(files);
  limitMemory();
  const { startPython } = await importing("site/static/python.js");
  const memory = snapshot && memoryIn(snapshot);
  const how = memory ? { _loadSnapshot: memory } : { _makeSnapshot: true };
  const python = await startPython(BASE, "frame.bin", importing, how);
  if (!snapshot) {
    python.runPython("import noughts_host.frame");
    return page.postMessage({ kind: "ready", snapshot: snapshotOf(python.makeMemorySnapshot()) });
  }
  // An idle worker collects no garbage, and a tournament has many.
  for (const used of [memory, ...Object.values(files), ...snapshot.blocks.values()]) {
    /** @type {any} */ (used).transfer?.(0);
  }
  const nowhere = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  python.setStdout(nowhere);
  python.setStderr(nowhere);
  limitFiles(python);
  ringForLooks(python);
  FramedHost = python.pyimport("noughts_host.frame").FramedHost;
  page.postMessage({ kind: "ready" });
}

/** @param {Uint8Array} memory */
function snapshotOf(memory) {
  const blocks = new Map();
  for (let start = 0; start < memory.length; start += BLOCK_BYTES) {
    const block = memory.slice(start, start + BLOCK_BYTES);
    if (block.some(Boolean)) blocks.set(start, block.buffer);
  }
  return { size: memory.length, blocks };
}

/** @param {Snapshot} snapshot */
function memoryIn({ size, blocks }) {
  const memory = new Uint8Array(size);
  for (const [start, block] of blocks) memory.set(new Uint8Array(block), start);
  return memory.buffer;
}

/**
 * Let Pyodide fetch its files. A real Response would hold two more copies of each.
 * @param {Parts["files"]} files
 */
function serve(files) {
  globalThis.fetch = async (address) => {
    const file = files[String(address).replace(BASE, "")];
    if (!file) throw new TypeError("A program that is being checked has no network.");
    return /** @type {Response} */ ({ ok: true, arrayBuffer: async () => file });
  };
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
}

/**
 * Python reads a buffer every few instructions, for a signal. With no shared memory, the clock must
 * give one as the buffer is fetched. To ask the clock each time would slow a program by half.
 * @param {any} python
 */
function ringForLooks(python) {
  const signal = new Uint8Array(1);
  let fetches = 0;
  python.setInterruptBuffer(signal);
  Object.defineProperty(python._module, "Py_EmscriptenSignalBuffer", {
    get() {
      // Each reading fetches it three times, and the last is to clear it.
      if (fetches++ % (3 * READINGS_A_TICK) === 0 && Date.now() >= nextLook) {
        [signal[0], nextLook] = [SIGINT, Date.now() + LOOK_MS];
      }
      return signal;
    },
  });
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
