// What is said under the board, and the rest of it, which Why? opens.

/** @import {GamePart, View, ViewMessage} from "messages" */
/** @import {Send} from "./page.js" */
import { bringUp, byId, fit, setAria, setText, showIf } from "./dom.js";
import { outcomeOf } from "./feelings.js";

const CORNERS = /, \w\d to \w\d/; // of a small board, which whoever can see it does not need

export class Coach {
  /** @type {View | undefined} */
  #view;
  #wantsReasons = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("line-back").onclick = () => this.stepLine(-1);
    byId("line-on").onclick = () => this.stepLine(+1);
    byId("ask-why").onclick = () => {
      this.#wantsReasons = !this.#wantsReasons;
      if (this.#view) this.#showReasons(this.#view);
      if (this.#wantsReasons) bringUp(byId("buttons"));
      else if (movesShown(this.#view)) send({ do: "ShowLine", moves: 0 });
    };
  }

  /** @param {ViewMessage} message */
  show({ view, link, buttons }) {
    const { part, remark, failure } = view;
    if (this.#view?.part.kind !== part.kind) this.#wantsReasons = false;
    this.#view = view;
    const isAnswered = link && !buttons.some(({ action }) => /accept|withdraw/.test(action));
    const news = part.kind === "game" ? levelNews(part) : "";
    setText("answer", isAnswered ? link.request : "");
    const note = `${failure} ${remark.text}`.trim();
    const isPlaying = view.scene.playable && view.scene.last;
    setText("last-move", lastMove(view));
    setText("headline", view.headline);
    setText("note", note);
    setText(
      "prompt",
      note ? "" : (isPlaying && remark.caption.replace(CORNERS, "")) || remark.prompt,
    );
    setText("footnote", [news, remark.footnote].filter(Boolean).join(" "));
    setText("warning", view.warnings.slice(-2).join(" "));
    byId("coach").className = outcomeOf(view);
    showIf("progress", part.kind === "review" && part.progress !== null);
    if (part.kind === "review") byId("progress").setAttribute("value", String(part.progress ?? 0));
    this.#showReasons(view);
    fit(byId("saying"));
  }

  /** @param {number} direction */
  stepLine(direction) {
    if (!this.#view?.remark.line_length) return;
    this.#send({ do: "ShowLine", moves: movesShown(this.#view) + direction });
  }

  /** @param {View} view */
  #showReasons(view) {
    const { reasons, opinion, proven, key, win, winner, line_length } = view.remark;
    const leadsToAReview = view.part.kind === "game" && view.part.over;
    const hasMore = !leadsToAReview && Boolean(reasons || opinion || view.scene.badges.length);
    showIf("ask-why", hasMore);
    showIf("why", hasMore && this.#wantsReasons);
    setAria(byId("ask-why"), "expanded", this.#wantsReasons);
    showIf("facts", reasons);
    showIf("proven", proven);
    setText("reasons", `${reasons} ${win}`);
    showIf("guess", opinion);
    setText("opinion", opinion);
    showIf("key", key);
    setText("key", key);

    const [shown, whose] = [movesShown(view), `${winner?.toUpperCase()}'s win`];
    showIf("line", winner);
    setText("line-label", shown ? `${whose}: ${shown} of ${line_length}` : `Show ${whose}`);
    setAria(byId("line-back"), "disabled", shown === 0);
    setAria(byId("line-on"), "disabled", shown === line_length);
  }
}

/**
 * How many moves of a forcing line are on the board.
 * @param {View | undefined} view
 */
function movesShown(view) {
  return view?.scene.ghosts.slice(-1)[0]?.number ?? 0;
}

/**
 * A rise is announced, and a fall only mentioned.
 * @param {GamePart} part
 */
function levelNews({ outcome, next_level, is_best_level, ladder_step, is_practice }) {
  if (is_practice) return outcome && "It was practice, so it does not count.";
  if (is_best_level) return `Level ${next_level} is your best yet!`;
  return next_level && outcome === "lost" ? `Next game: level ${next_level}.` : ladder_step;
}

/**
 * What was just played, for somebody who cannot see it.
 * @param {View} view
 */
function lastMove({ part, scene, remark }) {
  if (part.kind === "review") return scene.last ? `${remark.title}.` : "";
  if (!scene.last) return "";
  const mark = scene.position.turn === "x" ? "o" : "x";
  const side = part.kind === "game" ? part.sides.find((side) => side.mark === mark) : undefined;
  return `${side?.title ?? mark.toUpperCase()} played ${scene.last}. ${remark.caption}`.trim();
}
