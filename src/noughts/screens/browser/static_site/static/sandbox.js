// A frame for one program. It can reach neither the network nor this site's storage.

/** @import {FromHost} from "./host.js" */
import { html } from "../../page/static/dom.js";
import { unpacked } from "./python.js";

/** @typedef {{frame: string, hashes: Record<string, string>}} BuiltIn */

const BASE = new URL("../..", import.meta.url).href;
const FILES = [
  "runtime/pyodide.js",
  "runtime/pyodide.asm.js",
  "runtime/pyodide.asm.wasm",
  "frame.bin",
  "site/static/python.js",
  "site/static/host.js",
];
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' data: 'wasm-unsafe-eval'; worker-src data:";
const SILENCE_MS = 15_000; // Python looks round four times a second, unless it is inside one call
const LONGEST_WAIT_MS = 310_000; // past a whole check's limit, however alive it says that it is
const LONGEST_REPLY = 10_000_000;

/** @type {Promise<Record<string, ArrayBuffer>> | undefined} */
let files;

export class Sandbox {
  #frame = /** @type {HTMLIFrameElement} */ (
    html("iframe", { sandbox: "allow-scripts", hidden: "" })
  );
  #line = new MessageChannel();
  #silence = 0;
  #isReady = false;
  /** @type {number | undefined} When the request that it is working on was made. */
  #askedAt;
  /** @type {Promise<void>} */
  #started;
  /** @type {(line: string) => void} */
  #answer = () => undefined;
  /** @type {((printed: string) => void) | undefined} If somebody watches, it has no deadline. */
  onPrinted;
  place = "";
  #lastWord = ""; // its reply to everything, once it has had to be given up

  /**
   * Start Python, which is most of any wait, before there is a program for it.
   * @param {BuiltIn} builtIn
   */
  constructor(builtIn) {
    this.#line.port1.onmessage = ({ data }) => this.#receive(data);
    this.#started = this.#start(builtIn).catch(() => void dispatchEvent(new Event("failed")));
  }

  /**
   * Return the host's reply to a line. If the frame is closed meanwhile, none ever comes.
   * @param {{line: string, settings: string}} request
   * @returns {Promise<string>}
   */
  async ask(request) {
    await this.#started;
    if (this.#lastWord) return this.#lastWord;
    this.#line.port1.postMessage(request);
    this.#askedAt = performance.now();
    this.#listen();
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }

  close() {
    clearTimeout(this.#silence);
    this.#line.port1.close();
    this.#frame.remove();
  }

  /** @param {FromHost} sent which the program may have written */
  #receive(sent) {
    switch (sent.kind) {
      case "ready":
        this.#isReady = true;
        break;
      case "reply":
        this.#askedAt = undefined;
        this.#answer(String(sent.line).slice(0, LONGEST_REPLY));
        break;
      case "look":
        this.place = String(sent.place).slice(0, 200) || this.place;
        this.onPrinted?.(String(sent.printed));
        break;
      default:
        return this.#giveUp({
          fault: `stopped Python itself${this.place && `, at ${this.place}`}`,
        });
    }
    this.#listen();
  }

  /** Give up on a request if nothing more is heard of it. */
  #listen() {
    clearTimeout(this.#silence);
    if (this.onPrinted || !this.#isReady || this.#askedAt === undefined) return;
    const left = this.#askedAt + LONGEST_WAIT_MS - performance.now();
    const late = () => this.#giveUp({ late: this.place, searching: left < SILENCE_MS });
    if (left > 0) this.#silence = window.setTimeout(late, Math.min(left, SILENCE_MS));
    else late();
  }

  /** @param {object} reply in the host's place */
  #giveUp(reply) {
    this.close();
    this.#lastWord = JSON.stringify(reply);
    this.#answer(this.#lastWord);
  }

  /** @param {BuiltIn} builtIn */
  async #start({ frame, hashes }) {
    this.#frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frame}</script>`;
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    document.body.append(this.#frame);
    files ??= Promise.all(FILES.map((name) => fetched(name, hashes[name]))).then(
      Object.fromEntries,
    );
    const [own] = await Promise.all([files, loaded]);
    const script = new TextDecoder().decode(own["site/static/host.js"]);
    this.#frame.contentWindow?.postMessage({ script }, "*", [this.#line.port2]);
    this.#line.port1.postMessage({ files: own });
  }
}

/**
 * @param {string} name
 * @param {string} integrity
 */
async function fetched(name, integrity) {
  return [name, await unpacked(name, await fetch(BASE + name, { integrity })).arrayBuffer()];
}
