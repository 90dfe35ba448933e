// Check my bot: the pupil's text, and the report on it.

import { byId, fieldById, html, setText, showIf, toast } from "../../page/static/dom.js";
import { recall, remember } from "../../page/static/memory.js";
import { reported } from "./report.js";
import { Sandbox } from "./sandbox.js";

const MOST_CHARACTERS = 2_000_000;
const TOO_LONG = "That is too long: the limit is 2,000,000 characters. Clear a notebook's outputs.";
const editor = fieldById("source-code");

/** @type {Sandbox | undefined} */
let sandbox;
let frameScript = "";
let isChecking = false;

/** @param {{starter: string, frame: string}} builtIn */
export function connectChecker({ starter, frame }) {
  frameScript = frame;
  editor.value = recall("program");
  const showWayBack = () => {
    const isBack = editor.value === recall("replacement") && recall("replaced");
    setText("use-starter", isBack ? "Bring my text back" : "Use the starter");
    return isBack;
  };
  const keep = () => {
    if (!remember("program", editor.value)) toast("This browser cannot keep your text.");
    byId("report").classList.add("stale");
    showWayBack();
  };
  /** @param {string} text */
  const replaceWith = (text, old = editor.value) => {
    editor.value = text;
    remember("replaced", old === editor.value ? "" : old);
    remember("replacement", editor.value);
    keep();
  };
  showWayBack();
  editor.oninput = keep;
  byId("use-starter").onclick = () =>
    showWayBack() ? replaceWith(recall("replaced"), "") : replaceWith(starter);
  byId("open-program").onclick = () => byId("program-file").click();
  byId("program-file").onchange = async () => {
    const file = fieldById("program-file").files?.[0];
    if (file && file.size > MOST_CHARACTERS) toast(TOO_LONG);
    else if (file) replaceWith(await file.text());
    fieldById("program-file").value = "";
  };
  byId("stop-check").onclick = () => sandbox?.close("You stopped it");
  byId("program").onsubmit = (event) => {
    event.preventDefault();
    if (!editor.value.trim()) toast("Paste your program first, or use the starter.");
    else if (editor.value.length > MOST_CHARACTERS) toast(TOO_LONG);
    else check();
  };
}

/**
 * A check that nobody waits for is stopped.
 * @param {boolean} shown
 */
export function showChecker(shown) {
  showIf("check", shown);
  document.body.classList.toggle("pupil", shown || Boolean(editor.value));
  if (shown) document.title = "Check my bot - Noughts";
  else if (isChecking) sandbox?.close("You left the page, so it was stopped");
}

/**
 * @param {string} line a position
 * @returns {Promise<{move: string, fault: string}>}
 */
export async function askTheBot(line) {
  if (!sandbox?.isOpen || sandbox.source !== editor.value) startAfresh();
  try {
    const { move, fault } = await /** @type {Sandbox} */ (sandbox).ask({ kind: "move", line });
    return { move: String(move), fault: String(fault) };
  } catch (error) {
    return { move: "", fault: /** @type {Error} */ (error).message };
  }
}

function startAfresh() {
  sandbox?.close("It was changed");
  sandbox = new Sandbox(editor.value, frameScript, (questions, place) =>
    setText("checked-so-far", `${questions.toLocaleString()} questions so far. ${place}`),
  );
  return sandbox;
}

async function check() {
  const own = startAfresh();
  isChecking = true;
  setText("checked-so-far", "Starting Python.");
  showIf("report", false);
  showIf("checking", true);
  byId("checking").scrollIntoView({ block: "nearest" });
  const parts = await own
    .ask({ kind: "check", answers: fieldById("opening-answers").value })
    .then((report) => {
      if (report.wants_answers) showIf("answering", true);
      return reported(report);
    })
    .catch((error) => [html("h2", {}, "Not finished"), html("p", {}, error.message)]);
  if (own !== sandbox) return;
  isChecking = false;
  showIf("checking", false);
  byId("report").classList.toggle("stale", own.source !== editor.value);
  byId("report").replaceChildren(...parts);
  showIf("report", true);
  byId("report").focus();
}
