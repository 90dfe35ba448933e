// The page draws what the server sends, and sends what is pressed. It knows no rule of the game.

/** @import {Message, View, ViewMessage} from "messages" */
import { connectAnalysis, download, showAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { byId, setAria, setText, toast } from "./dom.js";
import { connectFriends, showFriends, showPrivateLink } from "./friends.js";
import { showHistory } from "./history.js";
import { Panel } from "./panel.js";
import { connectSettings, offerSettings, showSettings } from "./settings.js";
import { connect } from "./socket.js";
import { guardAgainstRepeats } from "./taps.js";

/** @type {ViewMessage | undefined} */
let current;
const send = connect(receive, stop);
const board = new Board((move, seen) => send({ do: "Play", move, seen }));
const panel = new Panel(send);
connectSettings(send);
connectFriends(send);
connectAnalysis(send);
guardAgainstRepeats();
addEventListener("keydown", press);
addEventListener("hashchange", () => current && show(current));
for (const link of document.querySelectorAll("nav a")) {
  const section = `/${location.pathname.split("/")[1]}`;
  if (link.getAttribute("href") === section) setAria(link, "current", "page");
}
byId("play").onclick = (event) => {
  if (location.pathname !== "/" || current?.view.part.kind !== "review") return;
  event.preventDefault();
  send({ do: "Press", action: "end_review" });
};
if (location.hash === "#old-address") {
  byId("old-address").hidden = false;
  history.replaceState(null, "", "/");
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
      return showPrivateLink(message.link);
    case "file":
      return download(message);
    case "notice":
    case "refused":
      board.settle();
      return toast(message.text);
    case "go":
      return location.assign(message.path);
  }
}

/** @param {ViewMessage} message */
function show(message) {
  const { view } = message;
  const focused = document.activeElement;
  // Whatever was pressed to get here, a change of page starts with its board in sight.
  if (current && current.view.part.kind !== view.part.kind) scrollTo(0, 0);
  current = message;
  byId("game").hidden = false;
  document.body.dataset.shows = view.part.kind;
  board.show(view.scene, view.part.kind === "setup");
  panel.show(message);
  showSettings(message);
  showFriends(message);
  showAnalysis(message);
  setText("last-move", lastMove(view));
  setText("headline", view.headline);
  setText("warning", view.warnings.slice(-2).join(" "));
  document.title = `${view.headline} - Noughts`;
  // If what had the focus has gone, the keyboard carries on from the board.
  const lost =
    focused !== document.body &&
    !(/** @type {HTMLElement} */ (document.activeElement).offsetParent);
  if (lost) board.focus();
}

/**
 * What was just played, for somebody who cannot see it.
 * @param {View} view
 */
function lastMove({ part, scene }) {
  if (!scene.last || part.kind === "review") return "";
  const mark = scene.position.turn === "x" ? "o" : "x";
  const side = part.kind === "game" ? part.sides.find((side) => side.mark === mark) : undefined;
  return `${side?.title ?? mark.toUpperCase()} played ${scene.last}. ${scene.position.overlay.caption}`.trim();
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
  if (
    !current ||
    target.matches("input, select, textarea") ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  const direction = { ArrowLeft: -1, ArrowRight: +1 }[event.key];
  const onTheBoard = target === document.body || byId("board").contains(target);
  const primary = current.buttons.find((button) => button.primary);
  if (direction && event.shiftKey) panel.stepLine(direction);
  else if (direction && current.view.part.kind === "review") panel.stepMove(direction);
  else if (event.key === "Enter" && onTheBoard && primary && !current.view.scene.playable) {
    send({ do: "Press", action: primary.action });
  } else if (!board.press(event.key)) return;
  event.preventDefault();
}
