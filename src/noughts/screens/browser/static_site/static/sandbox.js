// A frame for one program. It can reach neither the network nor this site's storage.

/** @import {FromHost, Parts, Snapshot} from "./host.js" */
import { html } from "../../page/static/dom.js";
import { unpacked } from "./python.js";

/** @typedef {{frame: string, hashes: Record<string, string>}} BuiltIn */

const BASE = new URL("../..", import.meta.url).href;
const HOST = "site/static/host.js";
const SCRIPTS = [HOST, "site/static/python.js", "runtime/pyodide.js", "runtime/pyodide.asm.js"];
const FILES = ["runtime/pyodide.asm.wasm", "frame.bin"];
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' data: 'wasm-unsafe-eval'; worker-src data:";
const SILENCE_MS = 15_000; // Python looks round four times a second, unless it is inside one call
const LONGEST_WAIT_MS = 310_000; // past a whole check's limit, however alive it says that it is
const LONGEST_START_MS = 60_000;
const LONGEST_REPLY = 10_000_000;

export class Sandbox {
  /** @type {Promise<Parts> | undefined} */
  static #parts;
  #frame = /** @type {HTMLIFrameElement} */ (
    html("iframe", { sandbox: "allow-scripts", hidden: "" })
  );
  #line = new MessageChannel();
  #alarm = new MessageChannel();
  #silence = 0;
  /** @type {number | undefined} When the request that it is working on was made. */
  #askedAt;
  /** @type {Promise<Snapshot | undefined>} */
  #started;
  /** @type {((made?: Snapshot) => void) | undefined} Until Python has started. */
  #onReady;
  /** @type {(line: string) => void} */
  #answer = () => undefined;
  /** @type {((printed: string) => void) | undefined} If somebody watches, it has no deadline. */
  onPrinted;
  place = "";
  /** @type {string | undefined} Its reply to everything, once it has had to be given up. */
  #lastWord;

  /**
   * Start Python, which is most of any wait, before there is a program for it.
   * @param {BuiltIn} builtIn
   * @param {Parts | Promise<Parts>} parts
   */
  constructor(builtIn, parts = Sandbox.#prepared(builtIn)) {
    for (const { port1 } of [this.#line, this.#alarm]) {
      port1.onmessage = ({ data }) => this.#receive(data);
    }
    this.#started = new Promise((resolve) => {
      this.#onReady = resolve;
    });
    this.#start(builtIn.frame, parts).catch(() => dispatchEvent(new Event("failed")));
  }

  /**
   * Return the host's reply to a line. If the frame is closed meanwhile, none ever comes.
   * @param {{line: string, settings: string}} request
   * @returns {Promise<{line: string, seconds: number, isCutOff: boolean}>}
   */
  async ask(request) {
    await this.#started;
    if (this.#lastWord !== undefined) return { line: this.#lastWord, seconds: 0, isCutOff: true };
    const began = performance.now();
    this.#line.port1.postMessage(request);
    this.#askedAt = began;
    this.#listen();
    return new Promise((resolve) => {
      this.#answer = (line) => {
        const seconds = (performance.now() - began) / 1000;
        resolve({ line, seconds, isCutOff: this.#lastWord !== undefined });
      };
    });
  }

  close() {
    clearTimeout(this.#silence);
    for (const { port1 } of [this.#line, this.#alarm]) port1.close();
    this.#frame.remove();
  }

  /** @param {FromHost} sent which the program may have written */
  #receive(sent) {
    switch (sent.kind) {
      case "ready":
        this.#onReady?.(sent.snapshot);
        this.#onReady = undefined;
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
    if (this.onPrinted || this.#askedAt === undefined) return;
    const left = this.#askedAt + LONGEST_WAIT_MS - performance.now();
    const late = () => this.#giveUp({ late: this.place, searching: left < SILENCE_MS });
    if (left > 0) this.#silence = window.setTimeout(late, Math.min(left, SILENCE_MS));
    else late();
  }

  /** @param {object} [reply] in the host's place. If Python never started, there is none. */
  #giveUp(reply) {
    this.close();
    this.#lastWord = this.#onReady ? "" : JSON.stringify(reply);
    this.#answer(this.#lastWord);
    this.#onReady?.();
  }

  /** @param {BuiltIn} builtIn */
  static #prepared(builtIn) {
    Sandbox.#parts ??= fetchParts(builtIn.hashes).then((parts) =>
      Sandbox.#complete(builtIn, parts),
    );
    return Sandbox.#parts;
  }

  /**
   * Have a snapshot made, for every frame to start from, by one that is never given a program.
   * @param {BuiltIn} builtIn
   * @param {Parts} parts
   */
  static async #complete(builtIn, parts) {
    const maker = new Sandbox(builtIn, parts);
    const snapshot = await maker.#started;
    maker.close();
    if (!snapshot) throw new Error("Python did not start in a frame.");
    return { ...parts, snapshot };
  }

  /**
   * @param {string} frame its script
   * @param {Parts | Promise<Parts>} parts
   */
  async #start(frame, parts) {
    this.#frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frame}</script>`;
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    document.body.append(this.#frame);
    const own = await parts;
    if (!this.#frame.isConnected) return;
    this.#silence = window.setTimeout(() => this.#giveUp(), LONGEST_START_MS);
    await loaded;
    const ports = [this.#line.port2, this.#alarm.port2];
    this.#frame.contentWindow?.postMessage(own.scripts[HOST], "*", ports);
    this.#line.port1.postMessage(own);
  }
}

/** @param {BuiltIn["hashes"]} hashes */
async function fetchParts(hashes) {
  /**
   * @param {string[]} names
   * @param {(file: Response) => Promise<unknown>} read
   */
  const each = async (names, read) => {
    const entries = names.map(async (name) => {
      const file = unpacked(name, await fetch(BASE + name, { integrity: hashes[name] }));
      return [name, await read(file)];
    });
    return Object.fromEntries(await Promise.all(entries));
  };
  const [scripts, files] = await Promise.all([
    each(SCRIPTS, async (file) => asAnAddress(await file.text())),
    each(FILES, (file) => file.arrayBuffer()),
  ]);
  return { scripts, files };
}

/**
 * Escape no more than must be, as each frame has to undo it.
 * @param {string} script
 */
function asAnAddress(script) {
  return `data:text/javascript,${script.replace(/[^ -~]|[%#?]/gu, encodeURIComponent)}`;
}
