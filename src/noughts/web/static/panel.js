// The score, and the coach's card: the buttons, the note, the review's controls and the moves.

/** @import {Button, GamePart, ListedMove, ReviewPart, Side, View, ViewMessage} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, fieldById, html, setAria, setText } from "./dom.js";
import { markIcon } from "./drawing.js";
import { drawGraph, moveAt } from "./graph.js";

const ANSWERS = ["accept", "decline", "withdraw"]; // these go beside the request

export class Panel {
  /** @type {View | undefined} */
  #view;
  /** @type {ReviewPart | undefined} */
  #review;
  #shownButtons = "";
  #shownMoves = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("move-back").onclick = () => this.stepMove(-1);
    byId("move-on").onclick = () => this.stepMove(+1);
    byId("line-back").onclick = () => this.stepLine(-1);
    byId("line-on").onclick = () => this.stepLine(+1);
    byId("graph").onclick = (event) =>
      this.#showMove(moveAt(event, byId("graph"), this.#review?.moves ?? []));
  }

  /** @param {ViewMessage} message */
  show({ view, buttons, review_link }) {
    const { part } = view;
    this.#view = view;
    this.#review = part.kind === "review" ? part : undefined;
    showScore(part.kind === "game" ? part : undefined);
    showRemark(view);
    this.#showButtons(buttons, "showing_values" in part && part.showing_values);
    this.#showMoves("moves" in part ? part.moves : [], view.actions.includes("review"));
    byId("review").hidden = byId("stepping").hidden = !this.#review;
    if (this.#review) this.#showReview(this.#review);
    byId("sharing").hidden = !review_link;
    fieldById("review-link").value = review_link ?? "";
  }

  /** @param {number} direction */
  stepMove(direction) {
    if (this.#review) this.#showMove(this.#review.number + direction);
  }

  /** @param {number} direction */
  stepLine(direction) {
    const shown = this.#view?.scene.ghosts.slice(-1)[0]?.number ?? 0;
    if (this.#view?.remark.line_length) this.#send({ do: "ShowLine", moves: shown + direction });
  }

  /** @param {number} number */
  #showMove(number) {
    this.#send({ do: "ShowMove", number });
  }

  /**
   * @param {number} number
   * @param {(Node | string)[]} children
   */
  #moveButton(number, ...children) {
    const button = html("button", { type: "button", "data-key": number }, ...children);
    button.onclick = () => this.#showMove(number);
    return button;
  }

  /** @param {ReviewPart} review */
  #showReview(review) {
    byId("graph").replaceChildren(drawGraph(review));
    byId("progress").setAttribute("value", String(review.progress ?? 0));
    byId("progress").classList.toggle("absent", review.progress === null);
    setAria(byId("move-back"), "disabled", review.number === 0);
    setAria(byId("move-on"), "disabled", review.number === review.moves.length);
    const moments = review.moments.map((number) => this.#moveButton(number, `Move ${number}`));
    replaceKeepingFocus(byId("moments"), moments);
  }

  /**
   * @param {Button[]} offered
   * @param {boolean} showingValues
   */
  #showButtons(offered, showingValues) {
    const before = this.#shownButtons;
    this.#shownButtons = JSON.stringify([offered, showingValues]);
    if (this.#shownButtons === before) return;
    const made = offered.map(({ action, caption, primary }) => {
      const button = html("button", { type: "button", "data-key": action }, caption);
      button.classList.toggle("primary", primary);
      if (action === "values") setAria(button, "pressed", showingValues);
      const press = () => this.#send({ do: "Press", action });
      button.onclick = action === "resign" ? () => askFirst(button, caption, press) : press;
      return button;
    });
    const answers = made.filter((_, at) => ANSWERS.includes(offered[at].action));
    replaceKeepingFocus(byId("answers"), answers);
    replaceKeepingFocus(
      byId("actions"),
      made.filter((button) => !answers.includes(button)),
    );
  }

  /**
   * @param {ListedMove[]} moves
   * @param {boolean} canReview
   */
  #showMoves(moves, canReview) {
    const before = this.#shownMoves;
    const reviewed = this.#review?.number;
    this.#shownMoves = JSON.stringify([moves, reviewed, canReview]);
    if (this.#shownMoves === before) return;
    const current = reviewed ?? moves.length;
    const items = moves.map(({ number, mark, place, flag }) => {
      const button = this.#moveButton(number, markIcon(mark), `${number}. ${place} ${flag}`);
      button.append(
        html("span", { class: "unseen" }, `by ${mark.toUpperCase()}${flag && ", a mistake"}`),
      );
      button.classList.toggle("flagged", Boolean(flag));
      button.tabIndex = number === current ? 0 : -1;
      if (!canReview && !this.#review) button.onclick = null;
      if (number === reviewed) setAria(button, "current", "step");
      return html("li", {}, button);
    });
    const list = byId("moves");
    replaceKeepingFocus(list, items);
    if (current) list.scrollTop = items[current - 1].offsetTop - list.clientHeight / 2;
  }
}

/**
 * Ask before resigning, on another button, so that no slip of one finger can answer.
 * @param {HTMLElement} button
 * @param {string} caption
 * @param {() => void} resign
 */
function askFirst(button, caption, resign) {
  const asked = document.getElementById("sure");
  button.textContent = asked ? caption : "Play on";
  if (asked) return asked.remove();
  button.after(html("button", { type: "button", id: "sure" }, "Really resign?"));
  byId("sure").onclick = resign;
}

/** @param {View} view */
function showRemark({ remark, failure, scene }) {
  const text = `${failure} ${remark.text}`.trim();
  setText("title", remark.title || "Coach");
  setText("note", text);
  setText("spoken-line", remark.win);
  setText("prompt", text ? "" : remark.prompt);
  setText("certainty", remark.certainty);
  byId("certainty").className = remark.certainty;
  const shown = scene.ghosts.slice(-1)[0]?.number ?? 0;
  const winner = remark.winner?.toUpperCase();
  const label = shown
    ? `${winner}'s win: ${shown} of ${remark.line_length}`
    : `Show ${winner}'s win`;
  byId("line").classList.toggle("absent", !winner);
  setText("line-label", label);
  setText("footnote", remark.footnote);
  setAria(byId("line-back"), "disabled", shown === 0);
  setAria(byId("line-on"), "disabled", shown === remark.line_length);
}

/** @param {GamePart} [part] */
function showScore(part) {
  if (!part) return byId("score").replaceChildren();
  const [x, o] = part.sides.map(plate);
  const between = `${part.ties} tie${part.ties === 1 ? "" : "s"}`;
  byId("score").replaceChildren(x, html("li", { class: "muted" }, between), o);
}

/** @param {Side} side */
function plate({ mark, title, wins, to_move, present }) {
  const who = html("span", { class: "who" }, title);
  if (present !== null) {
    who.append(" ", html("small", { class: present ? "here" : "" }, present ? "here" : "away"));
  }
  const spoken = ` as ${mark.toUpperCase()}, wins: `;
  const score = [html("span", { class: "unseen" }, spoken), html("b", {}, String(wins))];
  const look = `side ${mark} ${to_move ? "to-move" : ""}`;
  return html("li", { class: look }, markIcon(mark), who, ...score);
}

/**
 * Replace buttons without dropping somebody who is using the keyboard.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function replaceKeepingFocus(parent, children) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus"));
  parent.replaceChildren(...children);
  if (!focused) return;
  const buttons = [...parent.querySelectorAll("button")];
  buttons
    .find((button) => button.dataset.key === focused.dataset.key)
    ?.focus({ preventScroll: true });
}
