// The settings card: the opponent, the board and so on, or the kind of puzzle.

/** @import {Options, ViewMessage} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, fieldById, html } from "./dom.js";

/** The field for each setting. */
const FIELDS = /** @type {const} */ ([
  ["opponent", "opponent"],
  ["board", "rules"],
  ["mark", "mark"],
  ["starter", "starter"],
  ["name", "name"],
  ["friend", "friend"],
]);

/** @param {Send} send */
export function connectSettings(send) {
  for (const [setting, id] of FIELDS) {
    fieldById(id).onchange = () => send({ do: "Choose", setting, value: fieldById(id).value });
  }
  fieldById("source").onchange = () => location.assign(fieldById("source").value);
}

/** @param {Options} options */
export function offerSettings(options) {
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
  fieldById("source").value = location.pathname;
}

/** @param {ViewMessage} message */
export function showSettings({ view, settings, link }) {
  const puzzles = view.part.kind === "puzzle";
  const seated = link && link.role !== "watcher";
  const canChange = link ? link.role === "host" && link.waiting : Boolean(settings);
  byId("settings").hidden = view.part.kind === "setup" || !(canChange || seated || puzzles);
  if (settings) offer("rules", { [settings.board]: settings.board_title });
  if (settings && !link) offer("opponent", { [settings.opponent]: settings.opponent_title });
  for (const [setting, id] of FIELDS) {
    const field = fieldById(id);
    const beingTyped = field.type === "text" && document.activeElement === field;
    if (settings && !beingTyped)
      field.value = id === "name" && link ? link.name : settings[setting];
    showField(id, !puzzles && (id === "name" || (canChange && !(id === "opponent" && link))));
  }
  showField("friend", settings?.opponent === "human");
  showField("source", puzzles);
}

/**
 * Add those options that a list lacks.
 * @param {string} id
 * @param {Record<string, string>} options
 */
function offer(id, options) {
  for (const [value, text] of Object.entries(options)) {
    if (!byId(id).querySelector(`[value="${value}"]`)) {
      byId(id).append(html("option", { value }, text));
    }
  }
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
function showField(id, shown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !shown;
}
