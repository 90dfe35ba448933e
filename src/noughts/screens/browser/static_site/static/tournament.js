// The tournament, for a projector: the top places, and any pairing's games a move at a time.

/** @import {Results, WatchedGame} from "messages" */
/** @import {Tasks} from "./tasks.js" */
import { byId, fieldById, html, setText, showIf } from "../../page/static/dom.js";
import { markIcon } from "../../page/static/drawing.js";

const MOVE_MS = 1100;
const TOP_PLACES = 3;
const CELLS = [..."123"].flatMap((row) => [..."abc"].map((column) => column + row));

export class Projector {
  #tasks;
  /** @type {string[]} */
  #names = [];
  /** @type {Results | undefined} */
  #results;
  /** @type {WatchedGame[]} */
  #games = [];
  #at = { game: 0, move: 0 };
  #timer = 0;

  /** @param {Tasks} tasks */
  constructor(tasks) {
    this.#tasks = tasks;
    tasks.onNews.tournament = (/** @type {number} */ share) => {
      /** @type {HTMLProgressElement} */ (byId("playing")).value += share;
    };
    byId("pause").onclick = () => this.#setGoing(!this.#timer);
    byId("next-move").onclick = () => {
      this.#setGoing(false);
      this.#advance();
    };
    for (const id of ["one", "other"]) byId(id).onchange = () => this.#watch();
    byId("all-places").onclick = () => this.#showPlaces(true);
  }

  /** @param {string[] | undefined} names of the class, unless the screen is being left */
  async show(names) {
    const wasShown = !byId("tournament").hidden;
    showIf("tournament", names);
    this.#setGoing(false);
    if (!names) return wasShown && !this.#results && this.#tasks.stop();
    if (names !== this.#names || !this.#results) {
      [this.#names, this.#results] = [names, undefined];
      setText("champion", "Everyone is playing everyone");
      byId("playing").removeAttribute("value");
      showIf("playing", true);
      showIf("arena", false);
      this.#results = await this.#tasks.perform("tournament");
    }
    this.#announce(this.#results);
  }

  /** @param {Results} results */
  #announce({ placings }) {
    const best = placings
      .filter(({ place }) => place === 1)
      .map(({ student }) => this.#names[student]);
    showIf("playing", false);
    if (!best.length)
      return setText("champion", "It takes two programs with a choose or a minimax.");
    const tie = `A tie between ${new Intl.ListFormat("en-GB").format(best)}`;
    setText("champion", best.length > 1 ? tie : `${best[0]} is the champion!`);
    const students = placings.map(({ student }) => student).sort((one, other) => one - other);
    for (const [at, id] of ["one", "other"].entries()) {
      byId(id).replaceChildren(
        ...students.map((value) => html("option", { value }, this.#names[value])),
      );
      fieldById(id).value = String(placings[at].student);
    }
    showIf("arena", true);
    this.#showPlaces(false);
    this.#watch();
  }

  /** @param {boolean} all otherwise the lower places are hidden, and always the last */
  #showPlaces(all) {
    const placings = this.#results?.placings ?? [];
    const last = Math.max(2, ...placings.map(({ place }) => place));
    const shown = placings.filter(({ place }) => all || place <= Math.min(TOP_PLACES, last - 1));
    const rows = shown.map(({ student, place, points, wins, draws, losses }) => {
      const cells = [place, this.#names[student], points, wins, draws, losses];
      return html("tr", {}, ...cells.map((cell) => html("td", {}, String(cell))));
    });
    byId("placings").replaceChildren(...rows);
    showIf("all-places", shown.length < placings.length);
  }

  #watch() {
    const pair = ["one", "other"].map((id) => Number(fieldById(id).value));
    this.#games = (this.#results?.games ?? []).filter(
      ({ x, o }) => pair.includes(x) && pair.includes(o),
    );
    this.#at = { game: 0, move: 0 };
    this.#draw();
    this.#setGoing(this.#games.length > 0);
  }

  /** @param {boolean} isGoing */
  #setGoing(isGoing) {
    clearInterval(this.#timer);
    this.#timer = isGoing ? window.setInterval(() => this.#advance(), MOVE_MS) : 0;
    setText("pause", isGoing ? "Pause" : "Play on");
  }

  /** A finished game stays for one more beat. */
  #advance() {
    const { game, move } = this.#at;
    if (!this.#games.length) return;
    const isOver = move >= this.#games[game].moves.length + (this.#timer ? 1 : 0);
    this.#at = isOver
      ? { game: (game + 1) % this.#games.length, move: 0 }
      : { game, move: move + 1 };
    this.#draw();
  }

  #draw() {
    const game = this.#games[this.#at.game];
    const moves = game?.moves.slice(0, this.#at.move) ?? [];
    const marks =
      game?.first === "o" ? /** @type {const} */ (["o", "x"]) : /** @type {const} */ (["x", "o"]);
    const squares = CELLS.map((cell) => {
      const mark = marks[moves.indexOf(cell) % 2];
      return html(
        "div",
        { class: cell === moves[moves.length - 1] ? "last" : "" },
        mark ? markIcon(mark) : "",
      );
    });
    byId("big-board").replaceChildren(...squares);
    if (!game) return setText("commentary", "Choose two different players.");
    const [x, o] = [this.#names[game.x], this.#names[game.o]];
    const won = `${game.winner === "x" ? x : o} wins${game.is_forfeit ? " by forfeit" : ""}`;
    const isOver = moves.length === game.moves.length;
    setText("commentary", isOver ? (game.winner ? won : "A tie") : `${x} is X, and ${o} is O`);
  }
}
