// The pupil's text and its earlier versions, as this browser keeps them for all of its tabs.

import { recall, remember } from "../../page/static/memory.js";

/** @typedef {{time: number, text: string}} Version */

const MOST_VERSIONS = 50;
const MOST_CHARACTERS = 1_000_000; // in all of them; a browser keeps about five times that
const LARGE_CUT = 80; // characters that go in one change
const WHILE_TYPING_MS = 300_000;

let known = recall("program"); // the text as this tab last read or wrote it

/** @returns {Version[]} the newest first */
export function versions() {
  const kept = JSON.parse(recall("versions") || "[]");
  const replaced = recall("replaced"); // the one version that was kept before there were these
  return replaced ? [...kept, { time: 0, text: replaced }] : kept;
}

/** @param {string} text */
export function keepVersion(text) {
  if (!text.trim()) return;
  const all = [{ time: Date.now(), text }, ...versions().filter((old) => old.text !== text)];
  let size = 0;
  const kept = all.slice(0, MOST_VERSIONS).filter((version, at) => {
    size += version.text.length;
    return at === 0 || size <= MOST_CHARACTERS;
  });
  if (remember("versions", JSON.stringify(kept))) remember("replaced", "");
  dispatchEvent(new Event("versions"));
}

/** Return the text, which another tab may have changed. */
export function readText() {
  known = recall("program");
  return known;
}

/**
 * Store the text, and tell whether it will last. What it would destroy becomes a version.
 * @param {string} text
 */
export function writeText(text) {
  const stored = recall("program");
  if (text === stored) return true;
  const isLongAgo = Date.now() - (versions()[0]?.time ?? 0) > WHILE_TYPING_MS;
  const isCut = lost(stored, text) > Math.min(LARGE_CUT, stored.length / 2 + 1);
  if (stored !== known || isLongAgo || isCut) keepVersion(stored);
  known = text;
  return remember("program", text);
}

/**
 * Count the characters of a text that one change has removed.
 * @param {string} before
 * @param {string} after
 */
function lost(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before[before.length - 1 - end] === after[after.length - 1 - end])
    end++;
  return before.length - start - end;
}

/** Remove all that the site keeps of whoever has used it here. */
export async function clearEverything() {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith("noughts ")) localStorage.removeItem(name);
  }
  const request = indexedDB.deleteDatabase("noughts");
  await new Promise((resolve) => {
    request.onsuccess = request.onerror = resolve;
  });
}
