// The analysis board's own tools: its branches, and taking a game in and out.

/** @import {Message, ViewMessage} from "messages" */
/** @import {Carrier} from "./page.js" */
import { byId, copy, fieldById, html, onChoice, setAria, setText, showIf } from "./dom.js";

const MOST_BYTES = 1_000_001; // one past the limit, so that the refusal can say so
const FORMATS = /** @type {const} */ (["sgf", "psq", "svg"]);

/** @type {ViewMessage["copyable"]} */
let copyable = null;

/**
 * @param {Carrier} carrier
 * @param {(message: Message) => void} receive
 */
export function connectAnalysis({ send, post }, receive) {
  /** @param {Blob | string} content */
  async function load(content) {
    const answer = await post(new Blob([content]).slice(0, MOST_BYTES));
    setText("load-fault", answer?.type === "refused" ? answer.text : "");
    if (answer?.type === "refused") return byId("load-fault").scrollIntoView({ block: "nearest" });
    scrollTo(0, 0);
    byId("below").scrollTo(0, 0);
    if (answer) receive(answer);
  }

  for (const action of /** @type {const} */ (["flip", "set_up", "delete_branch"])) {
    byId(action).onclick = () => send({ do: "Press", action });
  }
  for (const format of FORMATS) byId(`save-${format}`).onclick = () => send({ do: "Save", format });
  for (const what of /** @type {const} */ (["moves", "position"])) {
    byId(`copy-${what}`).onclick = () => copy(copyable?.[what] ?? "");
  }
  onChoice("branch", (line) => send({ do: "ShowBranch", line: Number(line) }));
  onChoice("size", load);
  byId("pasted").oninput = () => setText("load-fault", "");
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
    if (file) await load(file);
    fieldById("file").value = "";
  };
}

/**
 * @param {ViewMessage} message
 * @param {string} address
 */
export function showAnalysis({ view: { part, scene }, game, copyable: texts }, address) {
  if (texts?.position !== copyable?.position) setText("load-fault", "");
  copyable = texts;
  const review = part.kind === "review" ? part : undefined;
  const isAtHand = Boolean(review) && address.startsWith("/analysis");
  const place = byId(isAtHand ? "loading-at-hand" : "loading-folded");
  if (!place.contains(byId("load"))) place.append(byId("load"));
  byId("screen").classList.toggle("loads", isAtHand);
  showIf("loading-folded", review && !isAtHand);
  showIf("study-tools", review);
  showIf("branch", review && review.branches.length > 1);
  if (!review) return;

  setAria(byId("flip"), "pressed", scene.flipped);
  showIf("set_up", game.can_be_set_up);
  showIf("delete_branch", review.branch);
  for (const format of FORMATS) showIf(`save-${format}`, game.formats.includes(format));
  const list = byId("branch");
  if ([...list.children].map((option) => option.textContent).join() !== review.branches.join()) {
    list.replaceChildren(...review.branches.map((name, value) => html("option", { value }, name)));
  }
  fieldById("branch").value = String(review.branch);
  fieldById("size").value = "";
}
