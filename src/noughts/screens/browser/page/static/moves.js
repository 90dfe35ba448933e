// Going through a game: the arrows and, under More, the graph and the list of moves.

/** @import {ListedMove, ReviewPart, View} from "messages" */
/** @import {Send} from "./page.js" */
import { byId, html, replaceKeepingFocus, setAria, showIf } from "./dom.js";
import { markIcon } from "./drawing.js";
import { drawGraph, moveAt } from "./graph.js";

export class Moves {
  /** @type {ReviewPart | undefined} */
  #review;
  #listed = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("move-back").onclick = () => this.step(-1);
    byId("move-on").onclick = () => this.step(+1);
    byId("graph").onclick = (event) =>
      this.#goTo(moveAt(event, byId("graph"), this.#review?.moves ?? []));
  }

  /** @param {View} view */
  show({ part, actions }) {
    const review = part.kind === "review" ? part : undefined;
    this.#review = review;
    showIf("arrows", review);
    showIf("graph", review?.moves.length);
    this.#list("moves" in part ? part.moves : [], Boolean(review) || actions.includes("review"));
    if (!review) return;
    byId("graph").replaceChildren(drawGraph(review));
    setAria(byId("move-back"), "disabled", review.number === 0);
    setAria(byId("move-on"), "disabled", review.number === review.moves.length);
  }

  /** @param {number} direction */
  step(direction) {
    if (this.#review) this.#goTo(this.#review.number + direction);
  }

  /** @param {number} number */
  #goTo(number) {
    this.#send({ do: "ShowMove", number });
  }

  /**
   * @param {ListedMove[]} moves
   * @param {boolean} canReview
   */
  #list(moves, canReview) {
    const [before, reviewed, list] = [this.#listed, this.#review?.number, byId("moves")];
    this.#listed = JSON.stringify([moves, reviewed, canReview, byId("more").hidden]);
    if (this.#listed === before) return;
    const current = reviewed ?? moves.length;
    const items = moves.map(({ number, mark, place, flag }) => {
      const spoken = `by ${mark.toUpperCase()}${flag && ", a mistake"}`;
      const button = html(
        "button",
        { type: "button", "data-key": number, tabindex: number === (current || 1) ? 0 : -1 },
        markIcon(mark),
        `${number}. ${place} ${flag}`,
        html("span", { class: "unseen" }, spoken),
      );
      button.classList.toggle("flagged", Boolean(flag));
      if (canReview) button.onclick = () => this.#goTo(number);
      if (number === reviewed) setAria(button, "current", "step");
      return html("li", {}, button);
    });
    replaceKeepingFocus(list, items);
    if (current) list.scrollTop = items[current - 1].offsetTop - list.clientHeight / 2;
  }
}
