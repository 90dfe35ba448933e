// The score, and the coach's card: the buttons, the note, the review's controls and the moves.

/** @import {Send, Side, View} from "./types.js" */
import { byId, fieldById, html, setText } from "./dom.js";
import { markIcon } from "./drawing.js";
import { drawGraph, moveAt } from "./graph.js";

const SURE = "Really resign?";

export class Panel {
  /** @type {View | undefined} */
  #view;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("move-back").onclick = () => this.stepMove(-1);
    byId("move-on").onclick = () => this.stepMove(+1);
    byId("line-back").onclick = () => this.stepLine(-1);
    byId("line-on").onclick = () => this.stepLine(+1);
    byId("graph").onclick = (event) =>
      this.#showMove(moveAt(event, byId("graph"), this.#view?.moves.length ?? 0));
  }

  /** @param {View} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    /** @param {(keyof View)[]} parts */
    const changed = (...parts) =>
      parts.some((part) => JSON.stringify(view[part]) !== JSON.stringify(before?.[part]));
    showScore(view);
    showNote(view);
    if (changed("actions", "defaultAction", "showingValues")) this.#showActions(view);
    if (changed("moves", "review", "actions")) this.#showMoves(view);
    byId("review").hidden = !view.review;
    if (view.review) {
      byId("graph").replaceChildren(drawGraph(view.review, view.moves));
      byId("move-back").ariaDisabled = String(view.review.number === 1);
      byId("move-on").ariaDisabled = String(view.review.number === view.moves.length);
      const moments = view.review.moments.map((number) =>
        this.#moveButton(number, `Move ${number}`),
      );
      replaceKeepingFocus(byId("moments"), moments);
    }
    byId("sharing").hidden = !(view.reviewLink && (view.review || view.waiting === false));
    fieldById("review-link").value = view.reviewLink ?? "";
  }

  /** @param {number} direction */
  stepMove(direction) {
    if (this.#view?.review) this.#showMove(this.#view.review.number + direction);
  }

  /** @param {number} direction */
  stepLine(direction) {
    if (this.#view) this.#send({ do: "line", moves: this.#view.scene.ghosts.length + direction });
  }

  /** @param {number} number */
  #showMove(number) {
    this.#send({ do: "move", number });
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

  /** @param {View} view */
  #showActions(view) {
    const buttons = view.actions.map((name) => {
      const button = html("button", { type: "button", "data-key": name }, name);
      button.classList.toggle("primary", name === view.defaultAction);
      if (name === "Values") button.ariaPressed = String(view.showingValues);
      button.onclick = () => {
        if (name === "Resign" && button.textContent !== SURE) button.textContent = SURE;
        else this.#send({ do: "action", name });
      };
      button.onblur = () => {
        if (button.textContent === SURE) button.textContent = name;
      };
      return button;
    });
    replaceKeepingFocus(byId("actions"), buttons);
  }

  /** @param {View} view */
  #showMoves(view) {
    const current = view.review?.number ?? view.moves.length;
    const canReview = Boolean(view.review) || view.actions.includes("Review");
    const items = view.moves.map(([number, mark, place, flag]) => {
      const button = this.#moveButton(number, markIcon(mark), `${number}. ${place} ${flag}`);
      button.append(
        html("span", { class: "unseen" }, `by ${mark.toUpperCase()}${flag && ", a mistake"}`),
      );
      button.classList.toggle("flagged", Boolean(flag));
      button.tabIndex = number === current ? 0 : -1;
      if (!canReview) button.onclick = null;
      if (number === view.review?.number) button.ariaCurrent = "step";
      return html("li", {}, button);
    });
    const list = byId("moves");
    replaceKeepingFocus(list, items);
    if (current) list.scrollTop = items[current - 1].offsetTop - list.clientHeight / 2;
  }
}

/** @param {View} view */
function showNote(view) {
  setText("title", view.title || (view.waiting === false ? "Game" : "Coach"));
  setText("note", view.note);
  setText("spoken-line", view.line && `The win: ${view.line}.`);
  setText("prompt", view.note ? "" : view.prompt);
  setText("certainty", view.certainty);
  byId("certainty").className = view.certainty;
  const shown = view.scene.ghosts.length;
  byId("line").hidden = !view.lineLength;
  setText("line-label", `The win: ${shown} of ${view.lineLength} moves shown`);
  byId("line-back").ariaDisabled = String(shown === 0);
  byId("line-on").ariaDisabled = String(shown === view.lineLength);
}

/** @param {View} view */
function showScore(view) {
  /** @param {Side} side */
  function plate([mark, , title, wins, toMove, here]) {
    const who = html("span", { class: "who" }, title);
    const isYou = view.role === (mark === view.settings.mark ? "host" : "guest");
    if (view.waiting === false && !isYou) {
      who.append(" ", html("small", { class: here ? "here" : "" }, here ? "here" : "away"));
    }
    const spoken = html("span", { class: "unseen" }, ` as ${mark.toUpperCase()}, wins: `);
    const look = `side ${mark} ${toMove ? "to-move" : ""}`;
    return html("li", { class: look }, markIcon(mark), who, spoken, html("b", {}, String(wins)));
  }
  const [x, o] = view.sides.map(plate);
  const ties = html("li", { class: "muted" }, `${view.ties} tie${view.ties === 1 ? "" : "s"}`);
  byId("score").replaceChildren(...(x ? [x, ties, o] : []));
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
