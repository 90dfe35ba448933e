// The two players' plates.

/** @import {GamePart, Side} from "messages" */
import { byId, fit, html, setText } from "./dom.js";
import { markIcon } from "./drawing.js";

/** @param {string} mark */
export function plateOf(mark) {
  return /** @type {HTMLElement} */ (byId("score").querySelector(`.side.${mark}`));
}

/** @param {GamePart} part */
export function showScore({ sides, ties, is_practice }) {
  setText("ties", is_practice ? "Practice" : `${ties} tie${ties === 1 ? "" : "s"}`);
  byId("ties").classList.toggle("practice", is_practice);
  sides.forEach(showSide);
}

/** @param {Side} side */
function showSide({ mark, title, wins, to_move, present, is_your_level }) {
  const who = html("span", { class: "who" }, title);
  if (present !== null) {
    who.append(" ", html("small", { class: present ? "here" : "" }, present ? "here" : "away"));
  }
  if (is_your_level) who.append(" ", html("small", {}, "your level"));
  const spoken = html("span", { class: "unseen" }, ` as ${mark.toUpperCase()}, wins: `);
  const plate = plateOf(mark);
  plate.classList.toggle("to-move", to_move);
  plate.firstElementChild?.replaceChildren(markIcon(mark), who, spoken, html("b", {}, `${wins}`));
  fit(who);
}
