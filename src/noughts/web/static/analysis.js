// The analysis board's own tools: its branches, and taking a game in and out.

/** @import {File as Download, ViewMessage} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, copy, fieldById, html, setAria, setText } from "./dom.js";
import { PAGE } from "./socket.js";

const MOST_BYTES = 1_000_001; // one past the server's limit, so that it can say so

/** @type {ViewMessage["copyable"]} */
let copyable = null;

/** @param {Send} send */
export function connectAnalysis(send) {
  for (const action of /** @type {const} */ (["flip", "set_up", "delete_branch"])) {
    byId(action).onclick = () => send({ do: "Press", action });
  }
  for (const format of /** @type {const} */ (["sgf", "psq", "svg"])) {
    byId(`save-${format}`).onclick = () => send({ do: "Save", format });
  }
  for (const what of /** @type {const} */ (["moves", "position"])) {
    byId(`copy-${what}`).onclick = () => copy(copyable?.[what] ?? "");
  }
  byId("branch").onchange = () =>
    send({ do: "ShowBranch", line: Number(fieldById("branch").value) });
  byId("size").onchange = () => load(fieldById("size").value);
  byId("load").onsubmit = (event) => {
    event.preventDefault();
    load(fieldById("pasted").value);
  };
  byId("pasted").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    load(fieldById("pasted").value);
  };
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async () => {
    const file = fieldById("file").files?.[0];
    if (file) await load(file.slice(0, MOST_BYTES));
    fieldById("file").value = "";
  };
}

/** @param {ViewMessage} message */
export function showAnalysis({ view: { part, scene }, copyable: texts }) {
  copyable = texts;
  byId("tools").hidden = part.kind !== "review";
  setAria(byId("flip"), "pressed", scene.flipped);
  if (part.kind !== "review") return;
  const list = byId("branch");
  if ([...list.children].map((option) => option.textContent).join() !== part.branches.join()) {
    list.replaceChildren(...part.branches.map((name, value) => html("option", { value }, name)));
  }
  fieldById("branch").value = String(part.branch);
  fieldById("size").value = "";
  setAria(byId("delete_branch"), "disabled", part.branch === 0);
}

/** @param {Download} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A record may be far larger than a socket's message, so it is posted.
 * @param {Blob | string} body
 */
async function load(body) {
  const posted = { method: "POST", body: new Blob([body]).slice(0, MOST_BYTES) };
  const answer = await fetch(`/load?page=${PAGE}`, posted).catch(() => undefined);
  setText("load-fault", answer ? await answer.text() : "You are offline, so that was not done.");
  if (answer?.ok) byId("status").scrollIntoView({ block: "nearest" });
}
