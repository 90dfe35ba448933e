// The go-between for checker.py, in the page's worker, and a program in its frame.

/** @import {BotMove, BotReport, RunSoFar} from "messages" */
/** @import {BuiltIn} from "./sandbox.js" */
import { Sandbox } from "./sandbox.js";

/**
 * Calls one of the checker's methods, and gives what it returns.
 * @typedef {(method: "start" | "resume", ...given: unknown[]) => Promise<string>} Referee
 * @typedef {{check: BotReport, run: RunSoFar, move: BotMove}} Results
 */

/** One task at a time. The next frame is always started before it is needed. */
export class Tasks {
  /** @type {Sandbox | undefined} */
  #sandbox;
  #spare;
  #current = {};
  #isBusy = false;
  #referee;
  #builtIn;
  /** @type {(printed: string) => void} */
  onPrinted = () => undefined;

  /**
   * @param {Referee} referee
   * @param {BuiltIn} builtIn
   */
  constructor(referee, builtIn) {
    this.#referee = referee;
    this.#builtIn = builtIn;
    this.#spare = new Sandbox(builtIn);
  }

  /** The line at which the program was last seen. */
  get place() {
    return this.#sandbox?.place ?? "";
  }

  /**
   * Return a task's result. If it is stopped, or another is begun, none ever comes.
   * @template {keyof Results} Name
   * @param {Name} name
   * @param {string} source
   * @param {string[]} given
   * @returns {Promise<Results[Name]>}
   */
  async perform(name, source, ...given) {
    if (this.#isBusy) this.stop();
    const own = {};
    [this.#current, this.#isBusy] = [own, true];
    let asked = this.#referee("start", name, source, Boolean(this.#sandbox?.isOpen), ...given);
    for (;;) {
      const next = JSON.parse(await asked);
      if (own !== this.#current) return new Promise(() => undefined);
      if (next.result) {
        this.#isBusy = false;
        if (name === "check") this.#sandbox?.close();
        this.#keepASpare();
        return next.result;
      }
      const sandbox = next.settings ? this.#fresh(name === "run") : this.#sandbox;
      const reply = await sandbox?.ask(next);
      if (own !== this.#current) return new Promise(() => undefined);
      asked = this.#referee("resume", reply);
    }
  }

  stop() {
    this.#sandbox?.close();
    [this.#current, this.#isBusy] = [{}, false];
    this.#keepASpare();
  }

  /** @param {boolean} isWatched */
  #fresh(isWatched) {
    this.#sandbox?.close();
    this.#sandbox = this.#spare.isOpen && this.#spare !== this.#sandbox ? this.#spare : undefined;
    this.#sandbox ??= new Sandbox(this.#builtIn);
    if (isWatched) this.#sandbox.onPrinted = (printed) => this.onPrinted(printed);
    return this.#sandbox;
  }

  /** It is started between tasks, so that it slows none of them down. */
  #keepASpare() {
    const isUsed = this.#spare === this.#sandbox || !this.#spare.isOpen;
    if (isUsed) this.#spare = new Sandbox(this.#builtIn);
  }
}
