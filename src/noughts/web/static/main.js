// The page draws what the server sends, and sends what is pressed. It knows no rule of the game.

/** @import {Message, View} from "./types.js" */
import { Board } from "./board.js";
import { byId, setText, toast } from "./dom.js";
import { connectFriends, showFriends, showPrivateLink } from "./friends.js";
import { showHistory } from "./history.js";
import { Panel } from "./panel.js";
import { connectSettings, offerSettings, showSettings } from "./settings.js";
import { connect } from "./socket.js";

/** @type {View | undefined} */
let current;
const send = connect(receive, stop);
const board = new Board((cell, seen) => send({ do: "play", cell, seen }));
const panel = new Panel(send);
connectSettings(send);
connectFriends(send);
addEventListener("keydown", press);
addEventListener("hashchange", () => current && show(current));
for (const link of document.querySelectorAll("nav a")) {
  const section = `/${location.pathname.split("/")[1]}`;
  if (link.getAttribute("href") === section) link.ariaCurrent = "page";
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "options":
      byId("invite").hidden = location.pathname.startsWith("/play/");
      return offerSettings(message);
    case "view":
      return show(message);
    case "history":
      return showHistory(message, send);
    case "private":
      return showPrivateLink(message.link, message.qr);
    case "refused":
      return toast(message.text);
    case "go":
      return location.assign(message.to);
  }
}

/** @param {View} view */
function show(view) {
  const focused = document.activeElement;
  current = view;
  byId("game").hidden = false;
  byId("game").classList.toggle("reviewing", Boolean(view.review));
  byId("game").classList.toggle("shared-review", location.pathname.startsWith("/review/"));
  board.show(view.scene);
  panel.show(view);
  showSettings(view);
  showFriends(view);
  setText("last-move", view.lastMove);
  setText("headline", view.headline);
  setText("warning", view.warning);
  document.title = `${view.headline} - Noughts`;
  // If what had the focus has gone, the keyboard carries on from the board.
  const lost =
    focused !== document.body &&
    !(/** @type {HTMLElement} */ (document.activeElement).offsetParent);
  if (lost) board.focus();
}

/** @param {string} reason */
function stop(reason) {
  byId("game").hidden = byId("history").hidden = byId("invite").hidden = true;
  byId("stopped").hidden = false;
  setText("stopped", reason);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (!current || target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey)
    return;
  const direction = { ArrowLeft: -1, ArrowRight: +1 }[event.key];
  const onTheBoard = target === document.body || byId("board").contains(target);
  if (direction && event.shiftKey) panel.stepLine(direction);
  else if (direction && current.review) panel.stepMove(direction);
  else if (
    event.key === "Enter" &&
    onTheBoard &&
    current.defaultAction &&
    !current.scene.playable
  ) {
    send({ do: "action", name: current.defaultAction });
  } else if (!board.press(event.key)) return;
  event.preventDefault();
}
