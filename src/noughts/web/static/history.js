// The page of saved games.

/** @import {History, Send} from "./types.js" */
import { byId, html } from "./dom.js";
import { drawScene } from "./drawing.js";

/**
 * @param {History} history
 * @param {Send} send
 */
export function showHistory({ games, records, friends, ifEmpty }, send) {
  byId("history").hidden = false;
  byId("no-games").textContent = ifEmpty;
  byId("no-games").hidden = games.length > 0;
  const rows = games.map(({ id, scene, title, details, verb }) => {
    const button = html(
      "button",
      { type: "button" },
      drawScene(scene, { small: true }),
      html("span", { class: "about" }, title, " ", html("small", {}, details)),
      html("span", { class: "verb" }, verb),
    );
    button.onclick = () => send({ do: "open", id });
    return html("li", {}, button);
  });
  byId("games").replaceChildren(...rows);
  fill(
    "friends",
    friends.map(([href, title]) => html("li", {}, html("a", { href }, title))),
  );
  fill(
    "records",
    records.flatMap(([who, totals]) => [html("dt", {}, who), html("dd", {}, totals)]),
  );
}

/**
 * Fill a list, and show its card only if there is something in it.
 * @param {string} id
 * @param {HTMLElement[]} items
 */
function fill(id, items) {
  byId(id).replaceChildren(...items);
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !items.length;
}
