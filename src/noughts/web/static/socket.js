// The line to the server. It mends itself, and each new connection brings the whole view.

/** @import {Message, Request} from "messages" */
import { toast } from "./dom.js";

/** @typedef {(request: Request) => void} Send */

const ANALYSED = location.pathname === "/analysis" ? location.search : "";
export const PAGE = encodeURIComponent(location.pathname + ANALYSED);
const FOR_GOOD = 4000; // the server's code for a close that trying again would not mend
/** @type {Request} */
const PING = { do: "Ping" };
const PING_MS = 5000;
const ANSWER_MS = 4000;
const RETRY_MS = [200, 500, 1000, 2000];
const NOT_SENT = "You are offline, so that was not done.";

/**
 * @param {(message: Message) => void} receive
 * @param {(reason: string) => void} stop
 * @returns {Send}
 */
export function connect(receive, stop) {
  /** @type {WebSocket | undefined} */
  let socket;
  let failures = 0;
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
    if (reason || failures === 1) toast(`${reason} Reconnecting...`, true);
    const pause = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    retry = window.setTimeout(open, pause * (0.5 + Math.random())); // not all pages at once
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
    if (socket?.readyState !== WebSocket.OPEN) return toast(NOT_SENT);
    socket.send(JSON.stringify(request));
    inDoubt = true;
    expectAnswer();
  };
}
