// The line to the server. It mends itself, and each new connection brings the whole view.

/** @import {Message, Request} from "messages" */
/** @import {Carrier, Send} from "./page.js" */
import { setText, toast } from "./dom.js";
import { recall, remember } from "./memory.js";

const IS_A_GAME = /^\/(analysis|review)/.test(location.pathname);
const ADDRESS = location.pathname + (IS_A_GAME ? location.search : "");
const PAGE = `page=${encodeURIComponent(ADDRESS)}`;
const FOR_GOOD = 4000; // the server's code for a close that trying again would not mend
/** @type {Request} */
const PING = { do: "Ping" };
const PING_MS = 5000;
const ANSWER_MS = 4000;
const RETRY_MS = [200, 500, 1000, 2000];
const NOT_SENT = "You are offline, so that was not done.";
const BLOCKED =
  "The server answers, but this network or a proxy blocks WebSockets, which Noughts needs. " +
  "Try another network, such as mobile data, or have the proxy pass Upgrade requests on.";
const NO_STORAGE =
  "Noughts keeps one secret in this browser, to know whose games are whose. " +
  "Allow this site to store data, and reload.";
const TRIES_BEFORE_ASKING = 3;

/**
 * @param {(message: Message) => void} receive
 * @param {(reason: string) => void} stop
 * @returns {Carrier}
 */
export function connect(receive, stop) {
  /** @type {WebSocket | undefined} */
  let socket;
  const secret = recall("secret") || newSecret();
  let key = takeTheKey();
  let hasBeenOpen = false;
  let failures = 0;
  let reached = -1; // the last failure after which the server still answered a plain request
  let stopped = false;
  let inDoubt = false; // a request has gone, and nothing has come back
  let deadline = 0;
  let retry = 0;

  function open() {
    abandon();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const query = PAGE + (key && `&key=${encodeURIComponent(key)}`) + (hasBeenOpen ? "&again" : "");
    socket = new WebSocket(`${scheme}://${location.host}/socket?${query}`, ["noughts", secret]);
    expectAnswer();
    socket.onmessage = (event) => {
      clearTimeout(deadline);
      deadline = 0;
      setText("connection", "");
      if (failures) toast(inDoubt ? "The connection dropped. This is the game as it stands." : "");
      failures = 0;
      inDoubt = false;
      key = "";
      hasBeenOpen = true;
      receive(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (event.code !== FOR_GOOD) return lost(event.reason);
      stopped = true;
      abandon();
      stop(event.reason);
    };
  }

  function abandon() {
    clearTimeout(deadline);
    clearTimeout(retry);
    deadline = 0;
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
  }

  function lost(reason = "") {
    abandon();
    const pause = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    if (!reason && failures >= TRIES_BEFORE_ASKING) explain();
    else if (reason || inDoubt || failures > 1) {
      setText("connection", `${reason} Reconnecting...`.trim());
    }
    retry = window.setTimeout(open, pause * (0.5 + Math.random())); // not all pages at once
  }

  // A socket never says why it failed. A plain request can tell a server that is down from a block.
  async function explain() {
    const before = failures;
    const answer = await fetch("/reach", { method: "POST" }).catch(() => undefined);
    const refusal = answer && [403, 421].includes(answer.status) && (await answer.text());
    // The server may have come back just after the last try, so a block must be seen twice.
    const cause = refusal || (answer?.ok && reached === before - 1 && BLOCKED);
    reached = answer?.ok ? before : -1;
    if (failures) setText("connection", cause || "Reconnecting...");
  }

  // A dead connection can look open for minutes, so silence counts as its loss.
  function expectAnswer() {
    deadline ||= window.setTimeout(lost, ANSWER_MS * (1 + Math.min(failures, 3)));
  }

  function ping() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(PING));
    expectAnswer();
  }

  function wake() {
    if (stopped || document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) ping();
    else if (socket?.readyState !== WebSocket.CONNECTING) open();
  }

  if (remember("secret", secret)) open();
  else {
    stopped = true;
    setTimeout(stop, 0, NO_STORAGE);
  }
  setInterval(ping, PING_MS);
  for (const event of ["online", "pageshow"]) addEventListener(event, wake);
  document.addEventListener("visibilitychange", wake);
  addEventListener("offline", ping);
  addEventListener("pagehide", abandon);

  /** @type {Send} */
  const send = (request) => {
    if (socket?.readyState !== WebSocket.OPEN) {
      toast(NOT_SENT);
      return false;
    }
    socket.send(JSON.stringify(request));
    inDoubt = true;
    expectAnswer();
    return true;
  };

  return {
    send,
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
  return key;
}
