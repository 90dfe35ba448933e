// The worker that stands in for a server. It runs carrier.py and the marker, and keeps the games.

/** @import {Answer, Message} from "messages" */
import { startPython, unpacked } from "./python.js";
import { SavedGames } from "./storage.js";

/**
 * @typedef {{kind: "open", address: string, visit: number}
 *   | {kind: "request", text: string}
 *   | {kind: "load" | "import", data: Uint8Array}
 *   | {kind: "answer", id: number, move: string, fault: string}
 *   | {kind: "export"}} ToWorker
 * @typedef {{kind: "messages", messages: Message[], visit: number}
 *   | {kind: "stopped", reason: string, visit: number}
 *   | {kind: "loaded", answer: Answer | null}
 *   | {kind: "file", data: Uint8Array<ArrayBuffer>}
 *   | {kind: "trouble", text: string}
 *   | {kind: "ask", id: number, line: string}
 *   | {kind: "refereed", json: string}
 *   | {kind: "failed"}} FromWorker
 */

const BASE = new URL("../..", import.meta.url).href;
const PACKAGE = "noughts.screens.browser.static_site";
const PATH = "/home/pyodide/games.sqlite3";
const LARGE_FILES = ["runtime/pyodide.asm.wasm", "play.bin"];
// Together the archives are one library, and many a package has a part in each.
const JOIN_THE_ARCHIVES = `
import sys
from zipimport import zipimporter

class OtherArchives:
    def find_spec(self, name, path=None, target=None):
        package = name.rpartition(".")[0].replace(".", "/")
        archive = "check.bin" if name.startswith(("noughts", "yaml")) else "frame.bin"
        return zipimporter(f"/{archive}/{package}").find_spec(name)

sys.meta_path.append(OtherArchives())
`;
const usualFetch = fetch;

/** @type {(() => void)[]} What waits to be done, in the next transaction. */
const steps = [];
/** @type {FromWorker[]} What waits to be sent, after it. */
const replies = [];
/** @type {Map<number, any>} The moves for which the pupil's bot has been asked. */
const asked = new Map();
/** @type {any} */
let carrier;
/** @type {Record<string, any>} */
const desks = {};
/** @type {ReturnType<typeof start>} */
let starting;
/** @type {Promise<any>} */
let preparing;
let [bell, visit, questions, isBusy] = ["", 0, 0, true];

const games = new SavedGames(
  () => later(() => undefined),
  (text) => reply({ kind: "trouble", text }),
);
addEventListener("message", ({ data }) => {
  if (data.kind === "start") starting = start(data.hashes);
  else if (data.kind === "prepare") preparing ??= starting.then(addTheMarker);
  else if (data.kind === "referee") referee(data);
  else {
    bell = data.bell;
    later(() => take(data));
  }
});
addEventListener("unhandledrejection", ({ reason }) => {
  console.error(String(reason));
  reply({ kind: "failed" });
});

/** @param {Record<string, string>} hashes */
async function start(hashes) {
  const files = new Map(LARGE_FILES.map((name) => [BASE + name, whole(name, hashes[name])]));
  globalThis.fetch = async (address) =>
    unpacked(String(address), await (files.get(String(address)) ?? Promise.reject(address)));
  // Pyodide only logs a file that it cannot get, so a failure must be heard of here.
  const [python] = await Promise.all([
    startPython(BASE, "play.bin", (name) => import(BASE + name)),
    ...files.values(),
  ]);
  const canHearTheBell = !isRevoked(URL.createObjectURL(new Blob()));
  python.runPython("import gc; gc.disable()"); // nothing that is imported is garbage
  const { Carrier } = python.pyimport(`${PACKAGE}.carrier`);
  python.runPython("gc.freeze(); gc.set_threshold(50_000); gc.enable()"); // as the command has
  carrier = Carrier(PATH, () => canHearTheBell && isRevoked(bell));
  games.useFile(python.FS, PATH);
  isBusy = false;
  run();
  return { python, hashes };
}

/** @param {Awaited<typeof starting>} started */
async function addTheMarker({ python, hashes }) {
  const written = ["check.bin", "frame.bin"].map(async (name) => {
    const archive = unpacked(name, await whole(name, hashes[name]));
    python.FS.writeFile(`/${name}`, new Uint8Array(await archive.arrayBuffer()));
  });
  await Promise.all(written);
  python.runPython(JOIN_THE_ARCHIVES);
  return python;
}

/**
 * Call a method of the Checker or of the Classroom.
 * @param {{desk: string, method: string, given: unknown[]}} call
 */
async function referee({ desk, method, given }) {
  const python = await preparing;
  desks[desk] ??= python.pyimport(`${PACKAGE}.${desk.toLowerCase()}`)[desk]();
  reply({ kind: "refereed", json: desks[desk][method](...given) });
}

/**
 * Fetch a file that matches its hash, and keep it where the service worker will look.
 * @param {string} name
 * @param {string} integrity
 */
async function whole(name, integrity) {
  const response = await usualFetch(BASE + name, { integrity });
  const copy = response.clone();
  globalThis.caches
    ?.open(`noughts ${BASE}`)
    .then(async (cache) => (await cache.match(BASE + name)) ?? cache.put(BASE + name, copy))
    .catch(() => undefined);
  return response;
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
    case "import":
      return carrier.add_games(message.data);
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
