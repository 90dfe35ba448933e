// The go-between for a desk, in the page's worker, and programs in their frames.

/** @import {BotMove, BotReport, Results, Roll, RunSoFar, SavedFile} from "messages" */
/** @import {BuiltIn} from "./sandbox.js" */
import { Sandbox } from "./sandbox.js";

/**
 * Calls one of a desk's methods, and gives what it returns.
 * @typedef {(method: "start" | "resume", ...given: unknown[]) => Promise<string>} Referee
 * @typedef {{check: BotReport, run: RunSoFar, move: BotMove, rehearse: unknown, open: Roll,
 *   mark: unknown, marks: SavedFile, reports: SavedFile, tournament: Results}} Outcomes
 */

/** One task at a time. A spare frame is started before it is needed. */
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
  /** @type {Partial<Record<keyof Outcomes, (news: any) => void>>} */
  onNews = {};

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
  perform(name, ...given) {
    if (this.#current) this.stop();
    const own = {};
    const started = this.#referee("start", name, this.#wasStopped, ...given);
    [this.#current, this.#wasStopped] = [own, false];
    return new Promise((resolve) => {
      /** @param {string} json */
      const follow = (json) => {
        const { requests, result, keep, news } = JSON.parse(json);
        // What was done just before a stop is done, as far as the desk knows.
        for (const item of news) this.onNews[name]?.(item);
        if (own !== this.#current) return;
        this.#keepOnly(keep);
        if (requests) return requests.forEach(passOn);
        this.#current = undefined;
        this.#spare ??= new Sandbox(this.#builtIn);
        resolve(result);
      };
      /** @param {{frame: number, line: string, settings: string}} request */
      const passOn = async (request) => {
        if (request.settings) this.#open(request.frame, name);
        const reply = await this.#frames.get(request.frame)?.ask(request);
        if (!reply || own !== this.#current) return;
        const { line, seconds, isCutOff } = reply;
        if (isCutOff) this.#dropTheSpare();
        follow(await this.#referee("resume", request.frame, line, seconds, isCutOff));
      };
      started.then(follow);
    });
  }

  stop() {
    this.#keepOnly([]);
    [this.#current, this.#wasStopped] = [undefined, true];
    this.#spare ??= new Sandbox(this.#builtIn);
  }

  /** Whatever cut off one frame may have ended the process that they share. */
  #dropTheSpare() {
    this.#spare?.close();
    this.#spare = undefined;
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
    this.#spare = ["rehearse", "mark", "tournament"].includes(task)
      ? new Sandbox(this.#builtIn)
      : undefined;
    if (task === "run") sandbox.onPrinted = (printed) => this.onPrinted(printed);
    this.#frames.get(number)?.close();
    this.#frames.set(number, sandbox);
  }
}
