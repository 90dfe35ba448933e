// The worker that runs checker.py, and with it the pupil's program. It can fetch nothing, so it is
// handed each file that it needs.

/**
 * @typedef {{kind: "start", source: string, files: Record<string, ArrayBuffer>}
 *   | {kind: "check", answers: string}
 *   | {kind: "move", line: string}} ToChecker
 * @typedef {{kind: "look", place: string, questions: number}
 *   | {kind: "result", json: string}
 *   | {kind: "failed"}} FromChecker
 */

const BASE = "https://noughts.invalid/";
const JOIN_THE_ARCHIVES = `
import sys
from zipimport import zipimporter

class SecondArchive:
    def find_spec(self, name, path=None, target=None):
        package = name.rpartition(".")[0].replace(".", "/")
        return zipimporter(f"/check.zip/{package}").find_spec(name)

sys.meta_path.append(SecondArchive())
`;
const LOOK_MS = 250;
const SIGINT = 2;
const MOST_PAGES = 8192; // of 64 KB, so that a program that fills memory does not end the tab

/** @type {Promise<any>} */
let checker;
let nextLook = Infinity;

addEventListener("message", async (/** @type {MessageEvent<ToChecker>} */ { data }) => {
  try {
    if (data.kind === "start") {
      checker = start(data.source, data.files);
      return await checker;
    }
    const ready = await checker;
    nextLook = performance.now();
    const json = data.kind === "check" ? ready.check(data.answers) : ready.move(data.line);
    postMessage({ kind: "result", json });
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed" });
  } finally {
    nextLook = Infinity;
  }
});

/**
 * @param {string} source
 * @param {Record<string, ArrayBuffer>} files
 */
async function start(source, files) {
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
  const python = await startPython(BASE, importing);
  python.setStderr({ batched: () => undefined });
  // Together the two archives are one library, and many a package has a part in each.
  python.FS.writeFile("/check.zip", new Uint8Array(files["check.bin"]));
  python.runPython(JOIN_THE_ARCHIVES);
  // Python looks at this now and then, for a signal. With no shared memory, the clock gives one.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < nextLook) return 0;
      nextLook = performance.now() + LOOK_MS;
      return SIGINT;
    },
    set 0(_) {},
  });
  const { Checker } = python.pyimport("noughts.screens.browser.static_site.checker");
  return Checker(source, (/** @type {string} */ place, /** @type {number} */ questions) =>
    postMessage({ kind: "look", place, questions }),
  );
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength / 65_536 + Number(pages) > MOST_PAGES) throw new RangeError("full");
    return grow.call(this, pages);
  };
}

export {};
