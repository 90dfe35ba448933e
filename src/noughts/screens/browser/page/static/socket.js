// The line to the server. It mends itself, and each new connection brings the whole view.

/** @import {Message, Request} from "messages" */
/** @import {Carrier} from "./page.js" */
import { toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Outage } from "./outage.js";

const address = () => location.pathname + location.search;
const page = () => `page=${encodeURIComponent(address())}`;
const FOR_GOOD = 4000; // the server's code for a close that trying again would not mend
/** @type {Request} */
const PING = { do: "Ping" };
const PING_MS = 5000;
const NOT_SENT = "You are offline, so that was not done.";
const NO_STORAGE =
  "Noughts keeps one secret in this browser, to know whose games are whose. " +
  "Allow this site to store data, and reload.";

/**
 * @param {(message: Message) => void} receive
 * @param {(reason: string) => void} stop
 * @returns {Carrier}
 */
export function connect(receive, stop) {
  const secret = recall("secret") || newSecret();
  const line = new Line(secret, receive, stop);
  if (remember("secret", secret)) line.keepOpen();
  else setTimeout(stop, 0, NO_STORAGE);
  return {
    send: (request) => line.send(request),
    // A record may be far larger than a socket's message, so it is posted.
    post: (body) =>
      fetch(`/load?${page()}`, {
        method: "POST",
        body,
        headers: { Authorization: `Bearer ${secret}` },
      })
        .then((answer) => answer.json())
        .catch(() => ({ type: "refused", text: NOT_SENT })),
    address,
    go: (to) => location.assign(to),
    visit: (cover) => line.visit(cover),
    linkTo: (to, server) => server + to,
  };
}

/** One socket after another, for as long as the server will have this page. */
class Line {
  /** @type {WebSocket | undefined} There is none once the server has closed the line for good. */
  #socket;
  #outage = new Outage(() => this.#open());
  #key = takeTheKey();
  #hasBeenIn = false;
  #silence = 0; // the timer that gives up on an answer
  #secret;
  #receive;
  #stop;

  /**
   * @param {string} secret
   * @param {(message: Message) => void} receive
   * @param {(reason: string) => void} stop
   */
  constructor(secret, receive, stop) {
    this.#secret = secret;
    this.#receive = receive;
    this.#stop = stop;
  }

  keepOpen() {
    this.#open();
    setInterval(() => this.#ping(), PING_MS);
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
    addEventListener("offline", () => this.#ping());
    addEventListener("pagehide", () => this.#abandon());
  }

  /** @param {Request} request */
  send(request) {
    const wasSent = this.#transmit(request);
    if (wasSent) this.#outage.isInDoubt = true;
    else toast(NOT_SENT);
    return wasSent;
  }

  /** @param {string} cover */
  visit(cover) {
    if (!this.#transmit({ do: "Visit", cover })) this.#open();
  }

  #open() {
    this.#abandon();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const url = `${scheme}://${location.host}/socket?${page()}${this.#hasBeenIn ? "&again" : ""}`;
    this.#socket = new WebSocket(url, ["noughts", ...this.#key, this.#secret]);
    this.#expectAnswer();
    this.#socket.onmessage = (event) => {
      this.#stopWaiting();
      this.#outage.end();
      [this.#key, this.#hasBeenIn] = [[], true];
      this.#receive(JSON.parse(event.data));
    };
    this.#socket.onclose = (event) => {
      if (event.code !== FOR_GOOD) return this.#lose(event.reason);
      this.#abandon();
      this.#socket = undefined;
      this.#stop(event.reason);
    };
  }

  #abandon() {
    this.#stopWaiting();
    this.#outage.stopRetrying();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #lose(reason = "") {
    this.#abandon();
    this.#outage.fail(reason);
  }

  // A dead connection can look open for minutes, so silence counts as its loss.
  #expectAnswer() {
    this.#silence ||= window.setTimeout(() => this.#lose(), this.#outage.patience);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {Request} request */
  #transmit(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    this.#expectAnswer();
    return true;
  }

  #ping() {
    return this.#transmit(PING);
  }

  #wake() {
    if (!this.#socket || document.hidden) return;
    if (!this.#ping() && this.#socket.readyState !== WebSocket.CONNECTING) this.#open();
  }
}

/** Make the secret by which the server knows this browser: 22 characters, or 132 bits. */
function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").slice(0, 22);
}

/** Take the owner's key out of the address. It is after the #, so that no proxy logs it. */
function takeTheKey() {
  const key = /^#key=([\w-]+)/.exec(location.hash)?.[1];
  if (key) history.replaceState(null, "", address());
  return key ? [`key.${key}`] : [];
}
