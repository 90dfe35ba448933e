// The page of saved games.

/** @import {History, ListedGame, WithAFriend} from "messages" */
/** @import {Send} from "./page.js" */
import { byId, html, replaceKeepingFocus, setText, showIf } from "./dom.js";
import { drawScene } from "./drawing.js";

/**
 * @param {History} history
 * @param {Send} send
 */
export function showHistory({ listing, studies, friends, is_owner, can_sign_out }, send) {
  const { games, totals, notice } = listing;
  showIf("history", true);
  setText("no-games", notice);
  showIf("no-games", notice);
  replaceKeepingFocus(
    byId("saved"),
    games.map((game) => withItsBoard(game, send)),
  );
  replaceKeepingFocus(
    byId("studies"),
    studies.map((study) => withItsBoard(study, send)),
  );
  const rows = (/** @type {boolean} */ removed) =>
    friends
      .filter((friend) => friend.removed === removed)
      .map((friend) => withAFriend(friend, send));
  fill("removed", rows(true));
  fill("friends", rows(false), friends.length);
  fill(
    "records",
    totals.flatMap(([who, score]) => [html("dt", {}, who), html("dd", {}, score)]),
  );
  showIf("sign-others-out", is_owner);
  byId("sign-others-out").onclick = () => send({ do: "SignOthersOut" });
  showIf("sign-out", can_sign_out);
  byId("sign-out").onclick = () => send({ do: "SignOut" });
}

/**
 * @param {ListedGame} game or a study, which has a name in place of an id
 * @param {Send} send
 */
function withItsBoard({ id, name, scene, title, started, details, verb }, send) {
  const small = html("small", {}, [when(started), details].filter(Boolean).join(", "));
  const button = html(
    "button",
    { type: "button", "data-key": name || id },
    drawScene(scene, { small: true }),
    html("span", { class: "about" }, title, " ", small),
    html("span", { class: "verb" }, verb),
  );
  button.toggleAttribute("disabled", !verb);
  button.onclick = () => send(name ? { do: "Reopen", name } : { do: "Open", id });
  return html("li", {}, button);
}

/**
 * @param {WithAFriend} series
 * @param {Send} send
 */
function withAFriend({ link, title, used, standing, awaited, removed }, send) {
  const details = html("small", {}, `${when(used)}, ${standing}`);
  const caption = removed ? "Put back" : "Remove";
  const button = html("button", { type: "button", "data-key": link }, caption);
  button.onclick = () => {
    byId("removed").parentElement?.toggleAttribute("open", true); // so that the way back is seen
    send({ do: "Remove", link, undo: removed });
  };
  const name = html("a", { href: `/play/${link}` }, title, " ", details);
  return html("li", { class: awaited ? "series awaited" : "series" }, name, button);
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
function fill(id, items, count = items.length) {
  replaceKeepingFocus(byId(id), items);
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !count;
}
