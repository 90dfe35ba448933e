// A pupil's program in a frame that can reach neither the network nor this site's storage.

/** @import {FromChecker, ToChecker} from "./checker.js" */
import { html } from "../../page/static/dom.js";
import { unpacked } from "./python.js";

const BASE = new URL("../..", import.meta.url).href;
const FILES = [
  "runtime/pyodide.js",
  "runtime/pyodide.asm.js",
  "runtime/pyodide.asm.wasm",
  "play.bin",
  "check.bin",
  "site/static/python.js",
  "site/static/checker.js",
];
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' data: 'wasm-unsafe-eval'; worker-src data:";
const SILENCE_MS = 15_000; // Python looks round four times a second, unless it is inside one call

export class Sandbox {
  #frame = html("iframe", { sandbox: "allow-scripts", hidden: "" });
  #line = new MessageChannel();
  #place = "";
  #silence = 0;
  /** @type {Promise<void>} */
  #started;
  /** @type {{resolve: (json: string) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  isOpen = true;

  /**
   * @param {string} source
   * @param {string} script the frame's
   * @param {(questions: number, place: string) => void} onProgress
   */
  constructor(source, script, onProgress) {
    this.source = source;
    this.#line.port1.onmessage = (/** @type {MessageEvent<FromChecker>} */ { data }) => {
      clearTimeout(this.#silence);
      if (data.kind === "result") return this.#waiting.shift()?.resolve(data.json);
      if (data.kind !== "look") return this.close("It stopped Python itself");
      this.#place = String(data.place).slice(0, 200) || this.#place;
      this.#silence = window.setTimeout(
        () => this.close("It did not end, so it was stopped"),
        SILENCE_MS,
      );
      onProgress(Number(data.questions), this.#place);
    };
    this.#started = this.#start(source, script);
    this.#started.catch(() => this.close("The checker could not be fetched"));
  }

  /**
   * Return the answer to a request, or fail with a sentence that says why there is none.
   * @param {ToChecker} request
   */
  async ask(request) {
    /** @type {Promise<string>} */
    const answer = new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    this.#started.then(() => this.#line.port1.postMessage(request), String);
    return JSON.parse(await answer);
  }

  /** @param {string} why */
  close(why) {
    clearTimeout(this.#silence);
    this.isOpen = false;
    this.#line.port1.close();
    this.#frame.remove();
    const error = new Error(`${why}${this.#place && `, at ${this.#place}`}.`);
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  /**
   * @param {string} source
   * @param {string} script
   */
  async #start(source, script) {
    const frame = /** @type {HTMLIFrameElement} */ (this.#frame);
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}</script>`;
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    document.body.append(frame);
    const files = Object.fromEntries(await Promise.all(FILES.map(fetched)));
    await loaded;
    const worker = new TextDecoder().decode(files["site/static/checker.js"]);
    frame.contentWindow?.postMessage({ script: worker }, "*", [this.#line.port2]);
    this.#line.port1.postMessage({ kind: "start", source, files });
  }
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(BASE + name);
  if (!response.ok) throw new Error(name);
  return [name, await unpacked(name, response).arrayBuffer()];
}
