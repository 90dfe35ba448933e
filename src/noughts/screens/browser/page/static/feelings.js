// How a move and an ending feel: soft sounds, and a burst of confetti for a win.

/** @import {View} from "messages" */
import { byId, html, setAria } from "./dom.js";
import { recall, remember } from "./memory.js";

/** In semitones from concert A. */
const TUNES = { x: [3], o: [-2], won: [3, 7, 10, 15], lost: [-2, -5], tied: [0, 0] };
const BEST_LEVEL = [...TUNES.won, 10, 15, 19];
const NOTE_SECONDS = 0.11;
const COLOURS = ["x", "o", "gold", "green"];
const VOLUME = 0.08;

/** @type {AudioContext | undefined} */
let audio;

export function connectSounds() {
  const show = () => setAria(byId("sounds"), "pressed", !recall("quiet"));
  byId("sounds").onclick = () => {
    remember("quiet", recall("quiet") ? "" : "yes");
    show();
    sound(TUNES.x);
  };
  show();
  // A browser lets a page make sounds only from a tap or a key on.
  for (const event of ["pointerup", "keydown"]) {
    addEventListener(event, () => {
      if (recall("quiet") || !window.AudioContext) return;
      audio ??= new AudioContext();
      audio.resume().catch(() => undefined);
    });
  }
}

/**
 * How things have ended, for whoever is at this screen.
 * @param {View} view
 */
export function outcomeOf({ part }) {
  if (part.kind === "game") return part.outcome;
  if (part.kind === "tutorial") return part.number === part.steps ? "won" : "";
  return part.kind === "puzzle" && part.is_solved ? "won" : "";
}

/**
 * Mark what has just happened. A page that has only been opened, or turned to, stays calm.
 * @param {View | undefined} before
 * @param {View} view
 */
export function feel(before, view) {
  const { part, scene } = view;
  if (before?.part.kind !== part.kind) return;
  const outcome = outcomeOf(view);
  const isBest = part.kind === "game" && part.is_best_level;
  if (outcome && !outcomeOf(before)) {
    sound(isBest ? BEST_LEVEL : TUNES[outcome]);
    if (outcome === "won") burst(isBest ? 60 : 28);
  } else if (scene.last && scene.position.line !== before.scene.position.line) {
    sound(TUNES[scene.position.turn]);
  }
}

/** @param {number[]} tune */
function sound(tune) {
  if (audio?.state !== "running" || recall("quiet")) return;
  for (const [at, semitones] of tune.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency: 440 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    const { gain } = volume;
    note.connect(volume).connect(audio.destination);
    gain.setValueAtTime(0, start);
    gain.linearRampToValueAtTime(VOLUME, start + 0.01);
    gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    note.start(start);
    note.stop(start + 0.3);
  }
}

/** @param {number} count */
function burst(count) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let at = 0; at < count; at++) {
    const piece = html("i", { class: COLOURS[at % COLOURS.length] });
    const [angle, reach] = [(2 * Math.PI * at) / count, 25 + 45 * Math.random()];
    piece.style.setProperty("--across", `${reach * Math.cos(angle)}vmin`);
    piece.style.setProperty("--down", `${reach * Math.sin(angle)}vmin`);
    piece.onanimationend = () => piece.remove();
    byId("confetti").append(piece);
  }
}
