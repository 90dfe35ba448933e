// The page of saved games.

/** @import {History} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, html } from "./dom.js";
import { drawScene } from "./drawing.js";

/**
 * @param {History} history
 * @param {Send} send
 */
export function showHistory({ listing, friends }, send) {
  const { games, totals, notice } = listing;
  byId("history").hidden = false;
  byId("no-games").textContent = notice;
  byId("no-games").hidden = !notice;
  const rows = games.map(({ id, scene, title, started, details, verb }) => {
    const when = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const button = html(
      "button",
      { type: "button" },
      drawScene(scene, { small: true }),
      html("span", { class: "about" }, title, " ", html("small", {}, `${when}, ${details}`)),
      html("span", { class: "verb" }, verb),
    );
    button.onclick = () => send({ do: "Open", id });
    return html("li", {}, button);
  });
  byId("games").replaceChildren(...rows);
  fill(
    "friends",
    friends.map(([href, title]) => html("li", {}, html("a", { href }, title))),
  );
  fill(
    "records",
    totals.flatMap(([who, score]) => [html("dt", {}, who), html("dd", {}, score)]),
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
