// The page of saved games.

/** @import {History, WithAFriend} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, html } from "./dom.js";
import { drawScene } from "./drawing.js";

/**
 * @param {History} history
 * @param {Send} send
 */
export function showHistory({ listing, friends, is_owner }, send) {
  const { games, totals, notice } = listing;
  byId("history").hidden = false;
  byId("no-games").textContent = notice;
  byId("no-games").hidden = !notice;
  const rows = games.map(({ id, scene, title, started, details, verb }) => {
    const button = html(
      "button",
      { type: "button" },
      drawScene(scene, { small: true }),
      html(
        "span",
        { class: "about" },
        title,
        " ",
        html("small", {}, `${when(started)}, ${details}`),
      ),
      html("span", { class: "verb" }, verb),
    );
    button.onclick = () => send({ do: "Open", id });
    return html("li", {}, button);
  });
  byId("games").replaceChildren(...rows);
  fill(
    "friends",
    friends.map((series) => withAFriend(series, send)),
  );
  fill(
    "records",
    totals.flatMap(([who, score]) => [html("dt", {}, who), html("dd", {}, score)]),
  );
  byId("sign-out").hidden = !is_owner;
  byId("sign-out").onclick = () => send({ do: "SignOut" });
}

/**
 * @param {WithAFriend} series
 * @param {Send} send
 */
function withAFriend({ link, title, used, standing, removable }, send) {
  const details = html("small", {}, `${when(used)}, ${standing}`);
  const row = html("li", {}, html("a", { href: `/play/${link}` }, title, " ", details));
  const remove = html("button", { type: "button" }, "Remove");
  remove.onclick = () => send({ do: "Remove", link });
  if (removable) row.append(remove);
  return row;
}

/**
 * Write a time in the reader's own zone.
 * @param {string} time
 */
function when(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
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
