// The worker that stands in for a server. It runs carrier.py, and keeps the file of saved games.

/** @import {Answer, Message} from "messages" */
import { startPython, unpacked } from "./python.js";
import { SavedGames } from "./storage.js";

/**
 * @typedef {{kind: "open", address: string, visit: number}
 *   | {kind: "request", text: string}
 *   | {kind: "load", data: Uint8Array}
 *   | {kind: "answer", id: number, move: string, fault: string}
 *   | {kind: "export"}} ToWorker
 * @typedef {{kind: "messages", messages: Message[], visit: number}
 *   | {kind: "stopped", reason: string, visit: number}
 *   | {kind: "loaded", answer: Answer | null}
 *   | {kind: "file", data: Uint8Array<ArrayBuffer>}
 *   | {kind: "trouble", text: string}
 *   | {kind: "ask", id: number, line: string}
 *   | {kind: "failed"}} FromWorker
 */

const BASE = new URL("../..", import.meta.url).href;
const PATH = "/home/pyodide/games.sqlite3";
const LARGE_FILES = ["runtime/pyodide.asm.wasm", "play.pack"];

/** @type {(() => void)[]} What waits to be done, in the next transaction. */
const steps = [];
/** @type {FromWorker[]} What waits to be sent, after it. */
const replies = [];
/** @type {Map<number, any>} The moves for which the pupil's bot has been asked. */
const asked = new Map();
/** @type {any} */
let carrier;
let [bell, visit, questions, isBusy] = ["", 0, 0, true];

const games = new SavedGames(
  () => later(() => undefined),
  (text) => reply({ kind: "trouble", text }),
);
addEventListener("message", ({ data }) => {
  bell = data.bell;
  later(() => take(data));
});
addEventListener("unhandledrejection", ({ reason }) => {
  console.error(String(reason));
  reply({ kind: "failed" });
});
fetchAhead();
startPython(BASE, (name) => import(BASE + name)).then((python) => {
  const canHearTheBell = !isRevoked(URL.createObjectURL(new Blob()));
  python.runPython("import gc; gc.disable()"); // nothing that is imported is garbage
  const { Carrier } = python.pyimport("noughts.screens.browser.static_site.carrier");
  python.runPython("gc.freeze(); gc.enable()");
  carrier = Carrier(PATH, () => canHearTheBell && isRevoked(bell));
  games.useFile(python.FS, PATH);
  isBusy = false;
  run();
});

/** Start on the large files at once, and keep them where the service worker will look. */
function fetchAhead() {
  const usual = fetch;
  const coming = new Map(LARGE_FILES.map((name) => [BASE + name, usual(BASE + name)]));
  for (const [address, response] of coming) {
    const copy = response.then((arrived) => arrived.clone());
    globalThis.caches
      ?.open(`noughts ${BASE}`)
      .then(async (cache) => {
        const [kept, fresh] = [await cache.match(address), await copy];
        await (kept || !fresh.ok ? fresh.body?.cancel() : cache.put(address, fresh));
      })
      .catch(() => undefined);
  }
  globalThis.fetch = (address, options) =>
    coming.get(String(address))?.then((arrived) => unpacked(String(address), arrived)) ??
    usual(address, options);
}

/** @param {ToWorker} message */
function take(message) {
  switch (message.kind) {
    case "open": {
      visit = message.visit;
      const reason = carrier.open(message.address);
      return reason && replies.push({ kind: "stopped", reason, visit });
    }
    case "request":
      return carrier.request(message.text);
    case "load":
      return replies.push({ kind: "loaded", answer: JSON.parse(carrier.load(message.data)) });
    case "export":
      return replies.push({ kind: "file", data: games.bytes() });
    case "answer": {
      const thought = asked.get(message.id);
      asked.delete(message.id);
      thought.take_the_bots_answer(message.move, message.fault);
      return finishWhenDue(thought);
    }
  }
}

/** @param {() => void} step */
function later(step) {
  steps.push(step);
  run();
}

/** Do all that waits, starting from the games as they are stored. Then tell the page, and think. */
async function run() {
  if (isBusy || !steps.length) return;
  isBusy = true;
  await games.change((isNews) => {
    if (isNews) carrier.catch_up();
    for (const step of steps.splice(0)) step();
    return carrier.commit();
  });
  reply({ kind: "messages", messages: JSON.parse(carrier.take_messages()), visit });
  replies.splice(0).forEach(reply);
  isBusy = false;
  if (steps.length) run();
  else setTimeout(think);
}

function think() {
  const thought = isBusy ? undefined : carrier.think();
  if (!thought?.question_for_the_bot) return thought && finishWhenDue(thought);
  asked.set(++questions, thought);
  reply({ kind: "ask", id: questions, line: thought.question_for_the_bot });
}

/** @param {any} thought */
function finishWhenDue(thought) {
  const finish = () => {
    thought.deliver();
    thought.destroy();
  };
  setTimeout(later, 1000 * thought.seconds_left, finish);
}

/** @param {string} blob */
function isRevoked(blob) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", blob, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @param {FromWorker} message */
function reply(message) {
  postMessage(message);
}
