// The board that is played on: a drawing, under a button for each square.

/** @import {ListedMove, Scene, View} from "messages" */
import { byId, html, svg, toast } from "./dom.js";
import { centreOf, drawMark, drawScene, frame, LETTERS, layoutOf } from "./drawing.js";

const THUMB_PIXELS = 34; // on a smaller square, one tap chooses and a second confirms
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class Board {
  #element = byId("board");
  #squares = html("div", { class: "squares" });
  #preview = svg("g");
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #chosen = "";
  #pending = ""; // a move that has been sent, and not yet answered
  #byTouch = false;
  #settingUp = false;
  #teaching = false;
  #drawn = "";
  #play;

  /** @param {(cell: string, seen: string) => boolean} play */
  constructor(play) {
    this.#play = play;
    this.#element.append(svg("svg"), this.#squares);
    this.#squares.addEventListener("pointerdown", (event) => {
      this.#byTouch = event.pointerType === "touch";
    });
    this.#squares.addEventListener("pointerleave", () => this.#showPreview(this.#chosen));
  }

  /**
   * @param {Scene} scene
   * @param {View["part"]["kind"]} screen
   * @param {ListedMove[]} numbered the moves whose marks show their numbers
   */
  show(scene, screen, numbered) {
    const [before, drawn, settingUp] = [this.#scene, this.#drawn, screen === "setup"];
    this.settle();
    this.#drawn = JSON.stringify([scene, screen, numbered]);
    if (this.#drawn === drawn) return;
    this.#scene = scene;
    this.#settingUp = settingUp;
    this.#teaching = screen === "tutorial";
    const { width, height, border } = layoutOf(scene);
    const resized =
      !before ||
      layoutOf(before).width !== width ||
      layoutOf(before).height !== height ||
      layoutOf(before).border !== border;
    if (resized) this.#build(scene);
    const fresh = !resized && scene.last !== null && contentOf(before, scene.last) === "empty";
    if (scene.position.line !== before?.position.line) this.#chosen = "";
    const drawing = drawScene(scene, { fresh, numbered });
    drawing.append(this.#preview);
    this.#element.firstChild?.replaceWith(drawing);
    this.#element.classList.toggle("playable", scene.playable);
    this.#element.classList.toggle("dense", width > 9);
    this.#element.classList.toggle("flipped", scene.flipped);
    for (const [cell, button] of this.#buttons) {
      button.setAttribute("aria-label", nameOf(scene, cell));
      if (isBarred(scene, cell)) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
      button.title = scene.position.spoken[cell] ?? "";
      button.toggleAttribute("data-repeats", settingUp || cell === this.#chosen);
    }
    this.#showPreview(this.#chosen);
  }

  /** Stop showing a move as pending, as it has been answered. */
  settle() {
    this.#pending = "";
    this.#showPreview(this.#chosen);
  }

  focus() {
    [...this.#buttons.values()]
      .find((button) => button.tabIndex === 0)
      ?.focus({ preventScroll: true });
  }

  /**
   * Move the focus with an arrow key, or play a digit on 3x3. Returns whether the key was used.
   * @param {string} key
   */
  press(key) {
    const scene = this.#scene;
    const from = [...this.#buttons].find(([, button]) => button === document.activeElement)?.[0];
    const step = ARROWS[key];
    if (step && from) {
      const { x, y } = centreOf(from);
      this.#buttons
        .get(LETTERS[x - 0.5 + step[0]] + (y + 0.5 + (scene?.flipped ? -step[1] : step[1])))
        ?.focus();
      return true;
    }
    if (scene?.playable && layoutOf(scene).classic && /^[1-9]$/.test(key)) {
      this.#move([...this.#buttons.keys()][Number(key) - 1], scene);
      return true;
    }
    return false;
  }

  /** @param {Scene} scene */
  #build(scene) {
    const { width, height, border } = layoutOf(scene);
    const [across, down] = [width + 2 * border, height + 2 * border];
    const inset = `${(100 * border) / down}% ${(100 * border) / across}%`;
    const sizes = { rows: height, columns: width, shape: across / down, inset };
    for (const [name, size] of Object.entries(sizes)) {
      this.#element.style.setProperty(`--${name}`, String(size));
    }
    this.#buttons.clear();
    for (let row = 1; row <= height; row++) {
      for (const letter of LETTERS.slice(0, width)) this.#addSquare(letter + row);
    }
    this.#squares.replaceChildren(...this.#buttons.values());
    this.#takeTabStop(LETTERS[(width - 1) >> 1] + ((height + 1) >> 1));
  }

  /** @param {string} cell */
  #addSquare(cell) {
    const button = html("button", { type: "button", tabindex: -1 });
    button.addEventListener("click", (event) => this.#click(cell, button, event.detail > 0));
    button.addEventListener("focus", () => {
      this.#takeTabStop(cell);
      if (button.matches(":focus-visible")) this.#showPreview(cell);
    });
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType === "mouse") this.#showPreview(cell);
    });
    this.#buttons.set(cell, button);
  }

  /**
   * The board is one stop for the Tab key.
   * @param {string} cell
   */
  #takeTabStop(cell) {
    for (const [other, button] of this.#buttons) button.tabIndex = other === cell ? 0 : -1;
  }

  /**
   * @param {string} cell
   * @param {HTMLElement} button
   * @param {boolean} byPointer
   */
  #click(cell, button, byPointer) {
    const scene = this.#scene;
    if (!scene) return;
    // A finger cannot hover, so where a move sends the other side, the first tap shows that.
    const needsALook = button.offsetWidth < THUMB_PIXELS || scene.position.overlay.sends.length > 0;
    const isAMove = !isBarred(scene, cell) && !this.#teaching && !scene.rings_replace;
    const fiddly = byPointer && this.#byTouch && needsALook && isAMove;
    if (this.#settingUp) {
      this.#play(cell, scene.position.line);
    } else if (scene.playable && contentOf(scene, cell) !== "empty") {
      toast("That square is taken. Choose an empty one.");
    } else if (fiddly && scene.playable && cell !== this.#chosen) {
      this.#chosen = cell;
      button.toggleAttribute("data-repeats", true);
      this.#showPreview(cell);
      toast("Tap it again to play there.");
    } else {
      toast("");
      button.removeAttribute("data-repeats");
      this.#move(cell, scene);
    }
  }

  /**
   * @param {string} cell
   * @param {Scene} scene
   */
  #move(cell, scene) {
    if (this.#play(cell, scene.position.line)) this.#pending ||= cell;
    this.#showPreview(this.#chosen);
  }

  /**
   * Show the mark that would go on a cell and, once a tap has chosen it, its row and column.
   * @param {string} wanted
   */
  #showPreview(wanted) {
    const scene = this.#scene;
    const cell = this.#pending || wanted;
    this.#preview.replaceChildren();
    if (!cell || !scene?.playable || this.#settingUp) return;
    if (contentOf(scene, cell) !== "empty" || isBarred(scene, cell)) return;
    if (scene.rings_replace && scene.rings.includes(cell)) return; // it is not this side's move
    const { turn, width, height } = layoutOf(scene);
    const { x, y } = centreOf(cell);
    const { blocks, sends } = scene.position.overlay;
    for (const at of sends.find(([move]) => move === cell)?.[1] ?? []) {
      this.#preview.append(frame(blocks[at].cells, 0.09, "dashed"));
    }
    if (cell === this.#chosen && !blocks.length) {
      const d = `M0 ${y - 0.5}h${width}v1H0zM${x - 0.5} 0h1v${height}h-1z`;
      this.#preview.append(svg("path", { d, class: `crosshair ${turn}` }));
    }
    const look = this.#pending ? "chosen pending" : cell === this.#chosen ? "chosen" : "faint";
    this.#preview.append(drawMark(turn, { x, y }, look));
  }
}

/**
 * @param {Scene} scene
 * @param {string} cell
 */
function contentOf(scene, cell) {
  const { x, y } = centreOf(cell);
  return layoutOf(scene).rows[y - 0.5][x - 0.5] ?? "empty";
}

/**
 * Whether a square is empty, and yet cannot be played now.
 * @param {Scene} scene
 * @param {string} cell
 */
function isBarred(scene, cell) {
  if (scene.rings.includes(cell)) return false;
  const block = scene.position.overlay.blocks.find(({ cells }) => cells.includes(cell));
  return Boolean(block && !block.active) && contentOf(scene, cell) === "empty";
}

/**
 * A square's name starts with its cell and ends with its content. What the coach drew goes between.
 * @param {Scene} scene
 * @param {string} cell
 */
function nameOf(scene, cell) {
  const value = scene.badges.find((badge) => badge.cell === cell)?.text;
  const advised = scene.rings.includes(cell) && "recommended";
  const going = scene.position.overlay.fading.includes(cell) && scene.position.spoken[cell];
  return [cell, value, advised, going, contentOf(scene, cell)].filter(Boolean).join(", ");
}
