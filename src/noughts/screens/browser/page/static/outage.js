// A time without the server: when to try again, and what to tell the player meanwhile.

import { setText, toast } from "./dom.js";

const ANSWER_MS = 4000;
const RETRY_MS = [200, 500, 1000, 2000];
const TRIES_BEFORE_ASKING = 3;
const BLOCKED =
  "The server answers, but this network or a proxy blocks WebSockets, which Noughts needs. " +
  "Try another network, such as mobile data, or have the proxy pass Upgrade requests on.";

export class Outage {
  isInDoubt = false; // a request has gone, and nothing has come back
  #failures = 0;
  #reached = -1; // the last failure after which the server still answered a plain request
  #retry = 0;
  #reconnect;

  /** @param {() => void} reconnect */
  constructor(reconnect) {
    this.#reconnect = reconnect;
  }

  /** How long to wait for an answer. It grows, in case the network is only slow. */
  get patience() {
    return ANSWER_MS * (1 + Math.min(this.#failures, 3));
  }

  /** @param {string} reason the server's, if it gave one */
  fail(reason) {
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    if (!reason && this.#failures >= TRIES_BEFORE_ASKING) this.#explain();
    else if (reason || this.isInDoubt || this.#failures > 1) {
      setText("connection", `${reason} Reconnecting...`.trim());
    }
    // Not all pages come back at once.
    this.#retry = window.setTimeout(this.#reconnect, pause * (0.5 + Math.random()));
  }

  stopRetrying() {
    clearTimeout(this.#retry);
  }

  end() {
    setText("connection", "");
    if (this.#failures) {
      toast(this.isInDoubt ? "The connection dropped. This is the game as it stands." : "");
    }
    this.#failures = 0;
    this.isInDoubt = false;
  }

  // A socket never says why it failed. A plain request can tell a server that is down from a block.
  async #explain() {
    const before = this.#failures;
    const answer = await fetch("/reach", { method: "POST" }).catch(() => undefined);
    const refusal = answer && [403, 421].includes(answer.status) && (await answer.text());
    // The server may have come back just after the last try, so a block must be seen twice.
    const cause = refusal || (answer?.ok && this.#reached === before - 1 && BLOCKED);
    this.#reached = answer?.ok ? before : -1;
    if (this.#failures) setText("connection", cause || "Reconnecting...");
  }
}
