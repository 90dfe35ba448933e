// The line to the server. It mends itself, and each new connection brings the whole view.

/** @import {Message, Request} from "messages" */
/** @import {Carrier} from "./page.js" */
import { toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Outage } from "./outage.js";

const IS_A_GAME = /^\/(analysis|review)/.test(location.pathname);
const ADDRESS = location.pathname + (IS_A_GAME ? location.search : "");
const PAGE = `page=${encodeURIComponent(ADDRESS)}`;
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
      fetch(`/load?${PAGE}`, {
        method: "POST",
        body,
        headers: { Authorization: `Bearer ${secret}` },
      })
        .then((answer) => answer.json())
        .catch(() => ({ type: "refused", text: NOT_SENT })),
    address: () => ADDRESS,
    go: (address) => location.assign(address),
    linkTo: (address, server) => server + address,
  };
}

/** One socket after another, for as long as the server will have this page. */
class Line {
  /** @type {WebSocket | undefined} There is none once the server has closed the line for good. */
  #socket;
  #outage = new Outage(() => this.#open());
  #greeting = takeTheKey(); // what the query adds: any key and, once let in, that this is a return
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

  #open() {
    this.#abandon();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const address = `${scheme}://${location.host}/socket?${PAGE}${this.#greeting}`;
    this.#socket = new WebSocket(address, ["noughts", this.#secret]);
    this.#expectAnswer();
    this.#socket.onmessage = (event) => {
      this.#stopWaiting();
      this.#outage.end();
      this.#greeting = "&again";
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

/** Take the owner's key out of the address, so that it is not seen or passed on with that. */
function takeTheKey() {
  const key = new URLSearchParams(location.search).get("key") ?? "";
  if (key) history.replaceState(null, "", location.pathname);
  return key && `&key=${encodeURIComponent(key)}`;
}
