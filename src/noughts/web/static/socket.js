// The line to the server. It mends itself, and each new connection brings the whole view.

/** @import {Message, Request} from "messages" */
import { setText, toast } from "./dom.js";

/** @typedef {(request: Request) => boolean} Send which tells whether it has gone */

const ANALYSED = location.pathname === "/analysis" ? location.search : "";
export const PAGE = encodeURIComponent(location.pathname + ANALYSED);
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
const TRIES_BEFORE_ASKING = 3;

/**
 * @param {(message: Message) => void} receive
 * @param {(reason: string) => void} stop
 * @returns {Send}
 */
export function connect(receive, stop) {
  /** @type {WebSocket | undefined} */
  let socket;
  let failures = 0;
  let reached = -1; // the last failure after which the server still answered a plain request
  let stopped = false;
  let inDoubt = false; // a request has gone, and nothing has come back
  let deadline = 0;
  let retry = 0;

  function open() {
    abandon();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}/socket?page=${PAGE}`);
    expectAnswer();
    socket.onmessage = (event) => {
      clearTimeout(deadline);
      deadline = 0;
      setText("connection", "");
      if (failures) toast(inDoubt ? "The connection dropped. This is the game as it stands." : "");
      failures = 0;
      inDoubt = false;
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

  open();
  setInterval(ping, PING_MS);
  for (const event of ["online", "pageshow"]) addEventListener(event, wake);
  document.addEventListener("visibilitychange", wake);
  addEventListener("offline", ping);
  addEventListener("pagehide", abandon);

  return (request) => {
    if (socket?.readyState !== WebSocket.OPEN) {
      toast(NOT_SENT);
      return false;
    }
    socket.send(JSON.stringify(request));
    inDoubt = true;
    expectAnswer();
    return true;
  };
}
