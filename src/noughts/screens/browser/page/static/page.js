// The page draws what it is sent, and sends what is pressed. It knows no rule of the game.

/** @import {Answer, Message, Request, ViewMessage} from "messages" */
import { connectAnalysis, showAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { showButtons } from "./buttons.js";
import { Coach } from "./coach.js";
import {
  bringUp,
  byId,
  copy,
  download,
  fieldById,
  fit,
  setAria,
  setText,
  showIf,
  toast,
} from "./dom.js";
import { connectSounds, feel } from "./feelings.js";
import {
  askWhose,
  connectFriends,
  showFriends,
  showPrivateLink,
  showWhose,
  showWhoWaits,
} from "./friends.js";
import { showHistory } from "./history.js";
import { recall, remember } from "./memory.js";
import { Moves } from "./moves.js";
import { showScore } from "./score.js";
import { connectSettings, offerSettings, showSettings } from "./settings.js";
import { guardAgainstRepeats } from "./taps.js";

/** @typedef {(request: Request) => boolean} Send which tells whether it has gone */

/**
 * What carries the page's messages: a socket to a server, or a worker in this browser.
 * @typedef {object} Carrier
 * @property {Send} send
 * @property {(content: Blob) => Promise<Answer | null>} post loads a file or a paste
 * @property {() => string} address such as /puzzles
 * @property {(address: string) => void} go
 * @property {(cover: string) => void} visit says that the end of the address has changed
 * @property {(address: string, server: string) => string} linkTo makes an address whole
 */

// A review or a tutorial lies over a page. It is the end of the address, and is kept nowhere else.
const COVER = /[?&]((review|learn)=.*)/;
const SMALL_BOARD = 4; // squares across; on a larger one, the marks can show their move numbers

export class Page {
  /** @type {ViewMessage | undefined} */
  #current;
  #server = "";
  #address = "";
  #carrier;
  #board;
  #coach;
  #moves;

  /** @param {Carrier} carrier */
  constructor(carrier) {
    const { send } = carrier;
    this.#carrier = carrier;
    this.#board = new Board((move, seen) => send({ do: "Play", move, seen }));
    this.#coach = new Coach(send);
    this.#moves = new Moves(send);
    connectSettings(carrier);
    connectFriends(send);
    connectAnalysis(carrier, (message) => this.receive(message));
    connectSounds();
    guardAgainstRepeats();
    this.#connectButtons(send);
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("popstate", () => this.isAt(carrier.address()) && this.#visit());
    addEventListener("resize", () => this.#draw());
    this.begin();
  }

  /** Start on the page at the carrier's address, with nothing of the last one left. */
  begin() {
    this.#current = undefined;
    this.#address = this.#carrier.address().replace(COVER, "");
    toast("");
    for (const id of ["screen", "history", "stopped", "notice"]) showIf(id, false);
    setText("load-fault", "");
    document.title = "Noughts";
    const section = this.#carrier.address().split(/[/?]/)[1];
    for (const link of document.querySelectorAll("nav a")) {
      link.removeAttribute("aria-current");
      if (link.getAttribute("href")?.split("/")[1] === section) setAria(link, "current", "page");
    }
  }

  /**
   * Whether an address is this page's, whatever lies over it.
   * @param {string} address
   */
  isAt(address) {
    return address.replace(COVER, "") === this.#address;
  }

  /** @param {Message} message */
  receive(message) {
    switch (message.type) {
      case "options":
        this.#server = message.server;
        askWhose(this.#carrier.send);
        showIf("invite", !this.#carrier.address().startsWith("/play/"));
        return offerSettings(message);
      case "view":
        return this.#show(message);
      case "history":
        return showHistory(message, this.#carrier.send);
      case "waiting":
        return showWhoWaits(message);
      case "private":
        return showPrivateLink(message);
      case "file":
        return download(message.name, message.text);
      case "notice":
        if (!message.stays) return toast(message.text);
        setText("notice", message.text);
        return showIf("notice", true);
      case "refused":
        this.#board.settle();
        return toast(message.text);
      case "go":
        return this.#carrier.go(message.path);
      case "turn":
        if (message.cover === this.#cover()) return;
        history.pushState(null, "", this.#coveredBy(message.cover));
        return this.#visit();
      case "whose":
        return showWhose(message);
    }
  }

  /** @param {string} reason */
  stop(reason) {
    for (const id of ["screen", "history", "invite"]) showIf(id, false);
    showIf("stopped", true);
    setText("stopped", reason);
  }

  #cover() {
    return this.#carrier.address().match(COVER)?.[1] ?? "";
  }

  /** @param {string} cover */
  #coveredBy(cover) {
    const end = cover && `${this.#address.includes("?") ? "&" : "?"}${cover}`;
    return this.#carrier.linkTo(this.#address + end, "");
  }

  #visit() {
    if (byId("stopped").hidden) this.#carrier.visit(this.#cover());
    else location.reload();
  }

  /**
   * Put a review's move in its address. A view from before the address changed leaves it alone.
   * @param {string} cover
   */
  #keepTheMove(cover) {
    const [shown, wanted] = [cover, this.#cover()].map((text) => text.replace(/&move=\d+/, ""));
    if (shown !== wanted || cover === this.#cover()) return;
    try {
      history.replaceState(null, "", this.#coveredBy(cover));
    } catch {
      // Safari refuses after a hundred, while an arrow key is held.
    }
  }

  /** @param {Send} send */
  #connectButtons(send) {
    byId("back").onclick = () => send({ do: "Press", action: "end_review" });
    byId("how_to_play").onclick = () => send({ do: "Press", action: "how_to_play" });
    byId("ask-more").onclick = () => {
      this.#unfold(Boolean(byId("more").hidden));
      this.#draw();
      if (!byId("more").hidden) bringUp(byId("buttons"));
    };
    byId("numbers").onclick = () => {
      remember("numbers", recall("numbers") ? "" : "yes");
      this.#draw();
    };
    for (const button of document.querySelectorAll("button")) {
      const id = button.dataset.copy;
      if (id) button.onclick = () => copy(fieldById(id).value);
    }
  }

  /** @param {boolean} open */
  #unfold(open) {
    showIf("more", open);
    setAria(byId("ask-more"), "expanded", open);
  }

  /** @param {ViewMessage} message */
  #show(message) {
    const [before, { view }, focused] = [this.#current, message, document.activeElement];
    this.#current = message;
    if (before?.view.part.kind !== view.part.kind) {
      this.#unfold(false); // whatever was pressed to get here, a screen starts with its board
      scrollTo(0, 0);
      byId("below").scrollTo(0, 0);
    }
    if (
      before &&
      (before.game.code !== message.game.code || before.view.part.kind !== view.part.kind)
    )
      toast("");
    this.#keepTheMove(message.cover);
    this.#draw();
    feel(before?.view, view);
    document.title = `${view.headline} - Noughts`;
    // If what had the focus has gone, the keyboard carries on from the board.
    const now = /** @type {HTMLElement} */ (document.activeElement);
    if (focused !== document.body && !now.offsetParent) this.#board.focus();
    if (needsTeaching(message)) {
      remember(`taught ${message.game.code}`, "yes");
      this.#carrier.send({ do: "Press", action: "how_to_play" });
    }
  }

  #draw() {
    const message = this.#current;
    if (!message) return;
    const { view, game, address } = message;
    const { part, scene } = view;
    const hasMoves = part.kind === "game" || part.kind === "review";
    const canNumber = hasMoves && scene.position.rows[0].length > SMALL_BOARD;
    const played = hasMoves ? part.moves.slice(0, "number" in part ? part.number : undefined) : [];
    const isNumbered = canNumber && Boolean(recall("numbers"));

    showIf("screen", true);
    byId("screen").dataset.shows = part.kind;
    showIf("heading", part.kind !== "game");
    showIf("back", view.actions.includes("end_review"));
    showIf("score", part.kind === "game");
    showIf("ask-more", part.kind !== "setup" && part.kind !== "tutorial");
    showIf("how_to_play", game.has_a_tutorial);
    showIf("numbers", canNumber);
    setAria(byId("numbers"), "pressed", isNumbered);
    showIf("sharing", address);
    fieldById("review-link").value = address ? this.#carrier.linkTo(address, this.#server) : "";
    setText("title", titleOf(message));

    this.#board.show(scene, part.kind, isNumbered && !scene.ghosts.length ? played : []);
    showButtons(message, this.#carrier.send);
    showSettings(message, this.#address);
    showAnalysis(message, this.#carrier.address());
    showFriends(message);
    if (part.kind === "game") showScore(part);
    this.#moves.show(view);
    this.#coach.show(message);
    fit(byId("title"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [current, target] = [this.#current, /** @type {HTMLElement} */ (event.target)];
    const isForTheBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (!current || isForTheBrowser || target.matches("input, select, textarea")) return;
    const direction = { ArrowLeft: -1, ArrowRight: +1 }[event.key];
    const onTheBoard = target === document.body || byId("board").contains(target);
    const primary = current.buttons.find((button) => button.primary);
    if (direction && event.shiftKey) this.#coach.stepLine(direction);
    else if (direction && current.view.part.kind === "review") this.#moves.step(direction);
    else if (event.key === "Enter" && onTheBoard && primary && !current.view.scene.playable) {
      this.#carrier.send({ do: "Press", action: primary.action });
    } else if (!this.#board.press(event.key)) return;
    event.preventDefault();
  }
}

/** @param {ViewMessage} message */
function titleOf({ view: { part, remark }, game }) {
  if (part.kind === "tutorial") return `${game.name}: step ${part.number} of ${part.steps}`;
  if (part.kind !== "puzzle") return game.name;
  const solved = part.solved ? ` \u2605${part.solved}` : "";
  return remark.title ? `${game.name}: ${remark.title}${solved}` : "Puzzles";
}

/**
 * Whether this is the start of somebody's first game of a variant.
 * @param {ViewMessage} message
 */
function needsTeaching({ view: { part }, game, link }) {
  const isStarting = part.kind === "game" && part.moves.length <= 1 && !part.over;
  const isPlayer = !link || (link.role !== "watcher" && !link.waiting);
  return isStarting && isPlayer && game.has_a_tutorial && !recall(`taught ${game.code}`);
}
