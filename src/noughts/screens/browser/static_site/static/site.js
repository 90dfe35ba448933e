// The page with no server. Its messages go to a worker, and its addresses come after the #.

/** @import {Answer, Message, Request} from "messages" */
/** @import {FromWorker, ToWorker} from "./worker.js" */
import { byId, download, fieldById, html, showIf, toast } from "../../page/static/dom.js";
import { recall, remember } from "../../page/static/memory.js";
import { Page } from "../../page/static/page.js";

/** @type {{first: Message[], starter: string, frame: string, hashes: Record<string, string>}} */
const builtIn = JSON.parse(byId("built-in").textContent ?? "");
const VERSION = new URL("../..", import.meta.url).pathname;
const CHECKER = "/check";
const CLASS = /^\/class(\/tournament)?$/;
const MOST_BYTES = 100_000_000;
const PATIENCE_MS = 400; // then a wait for Python is shown

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.postMessage({ kind: "start", hashes: builtIn.hashes });
let visit = 0; // counts the addresses, so that no message is shown on a later one
let isReady = false;
let hasMoved = false; // before Python was ready
let bell = "";
/** @type {((answer: Answer | null) => void)[]} */
const loading = [];
/** @type {((json: string) => void)[]} */
const refereeing = [];
/** @type {Promise<import("./check.js").Checking> | undefined} */
let checking;
/** @type {Promise<import("./class.js").Classroom> | undefined} */
let classroom;

const address = () => location.hash.slice(1) || "/";

document.querySelector("nav")?.append(byId("to-check"));
showIf("carry", false);
byId("keeping").append(...byId("for-history").children);
byId("notice").after(byId("unsaved"));
byId("save-all").onclick = () => post({ kind: "export" });
byId("open-all").onclick = () => byId("games-file").click();
byId("games-file").onchange = async () => {
  const file = fieldById("games-file").files?.[0];
  if (file && file.size > MOST_BYTES) toast("That file is too large: the limit is 100 MB.");
  else if (file) post({ kind: "import", data: new Uint8Array(await file.arrayBuffer()) });
  fieldById("games-file").value = "";
  navigator.storage?.persist?.();
};

const page = new Page({
  send,
  post: async (content) => {
    post({ kind: "load", data: new Uint8Array(await content.arrayBuffer()) });
    return new Promise((resolve) => loading.push(resolve));
  },
  address,
  go: (to) => (to === address() ? open() : location.assign(`#${to}`)),
  visit: (cover) => send({ do: "Visit", cover }),
  linkTo: (to) => `${location.href.split("#")[0]}#${to}`,
});
worker.addEventListener("message", ({ data }) => receive(data));
worker.onerror = () => fail();
addEventListener("hashchange", () => page.isAt(address()) || open());
open();
document.body.classList.add("started");

/** Show the page at the address. Until Python is there, the home page is drawn as it last was. */
function open() {
  const hasNoGame = address() === CHECKER || CLASS.test(address());
  page.begin();
  showChecker(address() === CHECKER).catch(fail);
  showClass().catch(fail);
  post({ kind: "open", address: hasNoGame ? "" : address(), visit: ++visit });
  const [options, newcomers] = builtIn.first;
  page.receive(options);
  showIf("invite", !hasNoGame);
  if (isReady || hasNoGame) return;
  const [version, view] = JSON.parse(recall("view") || "null") ?? [VERSION, newcomers];
  if (address() === "/" && version === VERSION) page.receive(view);
  else showTheWait();
}

/** @param {boolean} shown */
async function showChecker(shown) {
  document.body.classList.toggle("pupil", shown || Boolean(recall("program")));
  if (!shown) showIf("check", false);
  if (!shown) return (await checking)?.stop();
  document.title = "Check my bot - Noughts";
  await loadChecker();
  showIf("check", address() === CHECKER);
}

async function showClass() {
  if (CLASS.test(address())) {
    document.title = "My class - Noughts";
    classroom ??= withTheMarker("Classroom", "class.css", import("./class.js")).then(
      ([{ Classroom }, referee]) => new Classroom(referee, builtIn),
    );
  }
  (await classroom)?.show(address());
}

function loadChecker() {
  checking ??= withTheMarker("Checker", "check.css", import("./check.js")).then(
    ([{ Checking }, referee]) => new Checking(referee, builtIn),
  );
  return checking;
}

/**
 * Wait for a screen's script and styles. Only somebody who comes to it waits for the marker.
 * @template Script
 * @param {string} desk the class in Python that does its work
 * @param {string} styles
 * @param {Promise<Script>} script
 * @returns {Promise<[Script, import("./tasks.js").Referee]>}
 */
async function withTheMarker(desk, styles, script) {
  worker.postMessage({ kind: "prepare" });
  const loaded = ["report.css", styles].map((name) => {
    const link = html("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href });
    document.head.append(link);
    return new Promise((resolve) => link.addEventListener("load", resolve));
  });
  await Promise.all(loaded);
  return [
    await script,
    (method, ...given) => {
      worker.postMessage({ kind: "referee", desk, method, given });
      return new Promise((resolve) => refereeing.push(resolve));
    },
  ];
}

/** @param {Request} request */
function send(request) {
  if (!isReady) {
    showTheWait();
    if (request.do === "Play" && hasMoved) return false;
    hasMoved ||= request.do === "Play";
  }
  post({ kind: "request", text: JSON.stringify(request) });
  return true;
}

/**
 * A worker that is thinking reads no message, and a plain host allows no shared memory. But the
 * worker can see, as it thinks, that the address of a blob has been revoked. That is its bell.
 * @param {ToWorker} message
 */
function post(message) {
  const rung = bell;
  bell = URL.createObjectURL(new Blob());
  worker.postMessage({ ...message, bell });
  URL.revokeObjectURL(rung);
}

/** @param {FromWorker} sent */
function receive(sent) {
  switch (sent.kind) {
    case "messages":
      if (!isReady) arrive();
      if (sent.visit === visit) sent.messages.forEach(show);
      return;
    case "stopped":
      return sent.visit === visit && page.stop(sent.reason);
    case "loaded":
      return loading.shift()?.(sent.answer);
    case "file":
      return download("games.sqlite3", sent.data);
    case "trouble":
      byId("unsaved").textContent = sent.text;
      return showIf("unsaved", sent.text);
    case "ask":
      return loadChecker()
        .then((checker) => checker.move(sent.line))
        .then((answer) => post({ kind: "answer", id: sent.id, ...answer }), fail);
    case "refereed":
      return refereeing.shift()?.(sent.json);
    case "failed":
      return fail();
  }
}

/** @param {Message} message */
function show(message) {
  if (message.type === "view" && message.view.part.kind === "game" && address() === "/") {
    remember("view", JSON.stringify([VERSION, message]));
    if (message.view.part.over && !recall("asked to keep")) {
      remember("asked to keep", "yes");
      navigator.storage?.persist?.();
    }
  }
  page.receive(message);
}

/** Only now are the files for use with no network fetched, so that they hold nothing up. */
function arrive() {
  isReady = true;
  document.body.classList.add("ready");
  if (history.state) history.replaceState(null, ""); // a later failure gets a rescue of its own
  showIf("starting", false);
  navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
}

function showTheWait() {
  setTimeout(() => showIf("starting", !isReady && byId("stopped").hidden), PATIENCE_MS);
}

/** Hand over to rescue.js. */
function fail() {
  dispatchEvent(new Event("failed"));
}
