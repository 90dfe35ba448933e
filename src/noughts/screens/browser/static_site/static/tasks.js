// The go-between for a desk, in the page's worker, and programs in their frames.

/** @import {BotMove, BotReport, Results, Roll, RunSoFar, SavedFile, StudentRow} from "messages" */
/** @import {BuiltIn} from "./sandbox.js" */
import { Sandbox } from "./sandbox.js";

/**
 * Calls one of a desk's methods, and gives what it returns.
 * @typedef {(method: "start" | "resume", ...given: unknown[]) => Promise<string>} Referee
 * @typedef {{check: BotReport, run: RunSoFar, move: BotMove, open: Roll, mark: StudentRow,
 *   marks: SavedFile, reports: SavedFile, tournament: Results}} Outcomes
 */

/** One task at a time. The next frame is always started before it is needed. */
export class Tasks {
  /** @type {Map<number, Sandbox>} */
  #frames = new Map();
  /** @type {Sandbox | undefined} */
  #spare;
  /** @type {object | undefined} */
  #current;
  #wasStopped = false;
  #referee;
  #builtIn;
  /** @type {(printed: string) => void} */
  onPrinted = () => undefined;
  /** @type {(progress: number) => void} */
  onProgress = () => undefined;

  /**
   * @param {Referee} referee
   * @param {BuiltIn} builtIn
   */
  constructor(referee, builtIn) {
    this.#referee = referee;
    this.#builtIn = builtIn;
    this.#spare = new Sandbox(builtIn);
  }

  /** The line at which a program was last seen. */
  get place() {
    return [...this.#frames.values()].pop()?.place ?? "";
  }

  /**
   * Return a task's result. If it is stopped, or another is begun, none ever comes.
   * @template {keyof Outcomes} Name
   * @param {Name} name
   * @param {unknown[]} given
   * @returns {Promise<Outcomes[Name]>}
   */
  async perform(name, ...given) {
    if (this.#current) this.stop();
    const own = {};
    let asked = this.#referee("start", name, this.#wasStopped, ...given);
    [this.#current, this.#wasStopped] = [own, false];
    for (;;) {
      const { request, result, keep, progress } = JSON.parse(await asked);
      if (own !== this.#current) break;
      this.#keepOnly(keep);
      this.onProgress(progress);
      if (result) {
        this.#current = undefined;
        this.#spare ??= new Sandbox(this.#builtIn);
        return result;
      }
      if (request.settings) this.#open(request.frame, name);
      const reply = await this.#frames.get(request.frame)?.ask(request);
      if (own !== this.#current) break;
      asked = this.#referee("resume", reply);
    }
    return new Promise(() => undefined);
  }

  stop() {
    this.#keepOnly([]);
    [this.#current, this.#wasStopped] = [undefined, true];
    this.#spare ??= new Sandbox(this.#builtIn);
  }

  /** @param {number[]} wanted */
  #keepOnly(wanted) {
    for (const [number, sandbox] of this.#frames) {
      if (wanted.includes(number)) continue;
      sandbox.close();
      this.#frames.delete(number);
    }
  }

  /**
   * A class needs the next frame at once. A pupil's can wait, so that it slows nothing down.
   * @param {number} number
   * @param {keyof Outcomes} task
   */
  #open(number, task) {
    const sandbox = this.#spare ?? new Sandbox(this.#builtIn);
    this.#spare = task === "mark" || task === "tournament" ? new Sandbox(this.#builtIn) : undefined;
    if (task === "run") sandbox.onPrinted = (printed) => this.onPrinted(printed);
    this.#frames.get(number)?.close();
    this.#frames.set(number, sandbox);
  }
}
