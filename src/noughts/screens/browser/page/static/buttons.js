// The session's buttons. Each has a place that it keeps, and those that have none go under More.

/** @import {Action, Button, GamePart, ViewMessage} from "messages" */
/** @import {Send} from "./page.js" */
import { bringUp, byId, html, replaceKeepingFocus, setAria } from "./dom.js";

/**
 * The places under the board, on each kind of screen. Each holds the first of its actions that is
 * on offer. No place changes to something that would do harm if it were tapped a moment late.
 * @type {Record<string, Action[][]>}
 */
const PLACES = {
  empty: [["hint"], [], ["resign"]],
  game: [["hint"], ["undo", "take_back"], ["new_game", "resign"]],
  ended: [["review"], ["retry"], ["new_game", "rematch"]],
  review: [["retry", "play_from_here"]],
  branch: [["play_from_here"]],
  setup: [["other_side"], ["clear"], ["cancel"], ["done"]],
  puzzle: [["hint", "try_again"], ["show_answer"], ["next_puzzle"]],
  tutorial: [["skip"], ["next", "start_playing"]],
};
/** @type {Action[]} */
const ANSWERS = ["accept", "decline", "withdraw"];
/** @type {Action[]} Beside the coach's words, which they answer. */
const OFFERS = ["ask_again", "other_board", "resume"];

let shown = "";

/**
 * @param {ViewMessage} message
 * @param {Send} send
 */
export function showButtons({ view: { part }, buttons }, send) {
  const inABranch = part.kind === "review" && part.branch > 0;
  const screen = part.kind === "game" ? stageOf(part) : inABranch ? "branch" : part.kind;
  const showingValues = "showing_values" in part && part.showing_values;
  const hasBranches = part.kind === "review" && part.branches.length > 1;
  const before = shown;
  shown = JSON.stringify([buttons, screen, showingValues, hasBranches]);
  if (shown === before) return;

  const left = new Map(buttons.map((button) => [button.action, made(button, showingValues, send)]));
  left.delete("end_review");
  /** @param {Action[]} actions */
  const take = (actions, most = 1) =>
    actions
      .filter((action) => left.has(action))
      .slice(0, most)
      .map((action) => {
        const button = /** @type {HTMLElement} */ (left.get(action));
        left.delete(action);
        return button;
      });
  const places = PLACES[screen].map((actions) => take(actions)[0] ?? html("span"));
  replaceKeepingFocus(byId("actions"), places);
  replaceKeepingFocus(byId("answers"), take(ANSWERS, 2));
  replaceKeepingFocus(byId("offer"), take(part.kind === "review" ? [...OFFERS, "undo"] : OFFERS));
  replaceKeepingFocus(byId("aside"), hasBranches ? [] : take(["practise"]));
  replaceKeepingFocus(byId("other-actions"), [...left.values()]);
}

/** @param {GamePart} part */
function stageOf({ over, moves }) {
  return over ? "ended" : moves.length ? "game" : "empty";
}

/**
 * @param {Button} offered
 * @param {boolean} showingValues
 * @param {Send} send
 */
function made({ action, caption, primary }, showingValues, send) {
  const button = html("button", { type: "button", "data-key": action }, caption);
  button.classList.toggle("primary", primary);
  if (action === "values") setAria(button, "pressed", showingValues);
  const press = () => {
    if (action === "hint") bringUp(byId("coach"));
    send({ do: "Press", action });
  };
  button.onclick = action === "resign" ? () => askFirst(button, caption, press) : press;
  return button;
}

/**
 * Ask before resigning, in the first place, so that no slip of one finger can answer.
 * @param {HTMLElement} button
 * @param {string} caption
 * @param {() => void} resign
 */
function askFirst(button, caption, resign) {
  const isAsking = button.toggleAttribute("data-asks");
  const first = isAsking ? html("button", { type: "button" }, "Really resign?") : html("span");
  first.onclick = isAsking ? resign : null;
  button.textContent = isAsking ? "Play on" : caption;
  byId("actions").firstElementChild?.replaceWith(first);
}
