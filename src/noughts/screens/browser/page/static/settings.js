// Choosing what to play, and with whom: the five games, the opponent, and the rest under More.

/** @import {Options, ViewMessage} from "messages" */
/** @import {Carrier} from "./page.js" */
import { byId, fieldById, offer, onChoice, setAria, setText, showIf } from "./dom.js";
import { plateOf } from "./score.js";

/** The field for each setting. */
const FIELDS = /** @type {const} */ ([
  ["opponent", "opponent"],
  ["board", "rules"],
  ["mark", "mark"],
  ["starter", "starter"],
  ["name", "name"],
  ["name", "host-name"],
  ["friend", "friend"],
]);
const BY_LINK = "link";
const GAMES = [...byId("games").querySelectorAll("button")];

/** @type {ViewMessage | undefined} */
let current;

/** @param {Carrier} carrier */
export function connectSettings({ send, go }) {
  for (const [setting, id] of FIELDS) {
    const field = fieldById(id);
    const choose = () => {
      if (id === "opponent" && field.value === BY_LINK) send({ do: "Invite" });
      else send({ do: "Choose", setting, value: field.value });
      if (id === "opponent") field.value = current?.settings?.opponent ?? "";
      else if (field.type === "text") field.blur(); // and show the name in use
    };
    if (field.type === "text") field.onchange = choose;
    else onChoice(id, choose);
  }
  for (const button of GAMES) {
    button.onclick = () => {
      const isPractice = current?.view.part.kind === "game" && current.view.part.is_practice;
      const isOn = button.dataset.game === current?.game.code && !isOver() && !isPractice;
      if (!isOn) send({ do: "Choose", setting: "board", value: button.dataset.game ?? "" });
    };
  }
  onChoice("source", go);
}

/** @param {Options} options */
export function offerSettings(options) {
  if (options.server) offer("opponent", { [BY_LINK]: "Friend, by link" });
  offer("opponent", options.opponent);
  offer("rules", options.board);
  offer("size", options.board);
  offer("starter", options.starter);
  const boards = Object.entries(options.board).map(([code, text]) => [`/puzzles/${code}`, text]);
  offer("source", {
    "/puzzles": "By level",
    "/puzzles/mine": "From my games",
    ...Object.fromEntries(boards),
  });
}

/**
 * @param {ViewMessage} message
 * @param {string} address
 */
export function showSettings(message, address) {
  current = message;
  const { view, game, settings, link } = message;
  const isPlaying = view.part.kind === "game";
  const isSeated = link?.role !== "watcher";
  const canChange = !link || (link.role === "host" && link.waiting);
  const canChoose = canChange || (isSeated && isOver());

  showIf("games", isPlaying);
  for (const button of GAMES) {
    setAria(button, "pressed", button.dataset.game === game.code);
    button.hidden = !canChoose && button.dataset.game !== game.code;
  }
  const hasAButton = GAMES.some((button) => button.dataset.game === game.code);
  setText("size-name", hasAButton ? "" : game.name.split(",")[0]);
  showIf("source", view.part.kind === "puzzle");
  if (view.part.kind === "puzzle") {
    offer("source", { [address]: game.name });
    fieldById("source").value = address;
  }
  showIf("settings", isPlaying && isSeated);
  if (!settings || !isPlaying) return;

  const rival = plateOf(settings.mark === "x" ? "o" : "x");
  if (!rival.contains(byId("opponent"))) rival.append(byId("opponent"));
  for (const plate of [plateOf("x"), plateOf("o")]) {
    plate.classList.toggle("changeable", plate === rival && !link);
  }
  showIf("opponent", !link);
  offer("rules", { [game.code]: game.name });
  offer("opponent", { [settings.opponent]: settings.opponent_title });
  const values = { ...settings, board: game.code, name: link ? link.name : settings.name };
  for (const [setting, id] of FIELDS) {
    const field = fieldById(id);
    const isInUse = field.matches("input:focus, .looking");
    if (!isInUse) field.value = values[setting];
  }
  showField("rules", canChoose);
  showField("mark", canChange);
  showField("starter", canChange);
  showField("friend", settings.opponent === "human");
}

function isOver() {
  return current?.view.part.kind === "game" && current.view.part.over;
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
function showField(id, shown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !shown;
}
