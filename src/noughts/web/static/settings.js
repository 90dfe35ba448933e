// The settings card: the opponent, the board and so on, or the kind of puzzle.

/** @import {Options, Send, View} from "./types.js" */
import { byId, fieldById, html } from "./dom.js";

/** The field for each setting. */
const FIELDS = /** @type {const} */ ({
  opponent: "opponent",
  board: "rules",
  mark: "mark",
  starter: "starter",
  name: "name",
});

/** @param {Send} send */
export function connectSettings(send) {
  for (const [setting, id] of Object.entries(FIELDS)) {
    fieldById(id).onchange = () => send({ do: setting, value: fieldById(id).value });
  }
  fieldById("source").onchange = () => location.assign(fieldById("source").value);
}

/** @param {Options} options */
export function offerSettings(options) {
  offer("opponent", options.opponent);
  offer("rules", options.board);
  offer("starter", options.starter);
  const boards = Object.entries(options.board).map(([code, text]) => [`/puzzles/${code}`, text]);
  offer("source", {
    "/puzzles": "By level",
    "/puzzles/mine": "From my games",
    ...Object.fromEntries(boards),
  });
  fieldById("source").value = location.pathname;
}

/** @param {View} view */
export function showSettings(view) {
  const puzzles = location.pathname.startsWith("/puzzles");
  const { settings } = view;
  byId("settings").hidden = view.role !== "host" || view.waiting === false;
  if (!byId("rules").querySelector(`[value="${settings.board}"]`)) {
    byId("rules").append(html("option", { value: settings.board }, settings.rules));
  }
  for (const [setting, id] of Object.entries(FIELDS)) {
    const field = fieldById(id);
    const beingTyped = id === "name" && document.activeElement === field;
    if (!beingTyped) field.value = settings[/** @type {keyof typeof FIELDS} */ (setting)];
    showField(id, !puzzles && !(id === "opponent" && view.waiting));
  }
  showField("source", puzzles);
}

/**
 * @param {string} id
 * @param {Record<string, string>} options
 */
function offer(id, options) {
  if (byId(id).children.length) return;
  byId(id).append(
    ...Object.entries(options).map(([value, text]) => html("option", { value }, text)),
  );
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
function showField(id, shown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !shown;
}
