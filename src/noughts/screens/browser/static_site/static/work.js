// The pupil's work: the editor, and each way in which a text comes into it or goes out.

import { byId, download, fieldById, html, onChoice, showIf, toast } from "../../page/static/dom.js";
import { recall, remember } from "../../page/static/memory.js";
import { Editor } from "./editor.js";
import { clearEverything, keepVersion, readText, versions, writeText } from "./versions.js";

export const MOST_CHARACTERS = 2_000_000;
export const TOO_LONG =
  "That is too long: the limit is 2,000,000 characters. Clear a notebook's outputs.";
const NOT_A_PROGRAM =
  "That file is not a program. Open a .py file or a notebook, saved as UTF-8. Unzip a zip first.";

/**
 * @param {string} starter
 * @param {() => void} onChange
 */
export function connectWork(starter, onChange) {
  const editor = new Editor(byId("editor"), readText(), () => {
    if (!writeText(editor.text)) toast("This browser cannot keep your text. Press Download.");
    onChange();
  });
  /** @param {string} text */
  const replaceWith = (text) => {
    const old = editor.text;
    keepVersion(old);
    editor.text = text;
    fieldById("versions").value = "";
    if (old.trim() && old !== editor.text) toast("Your old text is under Earlier versions.");
  };
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== "noughts program") return;
    if (newValue === null)
      location.reload(); // the computer has been cleared
    else if (readText() !== editor.text) editor.text = readText();
  });
  byId("use-starter").onclick = () => replaceWith(starter);
  connectFiles(editor, replaceWith);
  connectVersions(replaceWith);
  connectClearing();
  return editor;
}

/**
 * @param {Editor} editor
 * @param {(text: string) => void} replaceWith
 */
function connectFiles(editor, replaceWith) {
  byId("open-program").onclick = () => byId("program-file").click();
  byId("program-file").onchange = async () => {
    const file = fieldById("program-file").files?.[0];
    const text = file && file.size <= MOST_CHARACTERS ? await file.text() : undefined;
    if (text === undefined) toast(file ? TOO_LONG : "");
    else if (text.includes("\0")) toast(NOT_A_PROGRAM);
    else replaceWith(text);
    fieldById("program-file").value = "";
  };
  const name = fieldById("pupil");
  const save = () => {
    const stem = name.value.replace(/\.py$/i, "").replace(/[^\p{L}\p{M}\p{N}'-]+/gu, " ");
    const plain = stem
      .replace(/(^| )-+/g, " ")
      .trim()
      .replace(/ +/g, " ");
    if (!plain) return toast("Type your name first, so that your teacher knows whose it is.");
    remember("pupil", name.value);
    download(`${plain}.${/^\s*\{\s*"/.test(editor.text) ? "ipynb" : "py"}`, editor.text);
    showIf("handing-in", false);
    byId("download").focus();
  };
  byId("download").onclick = () => {
    if (!byId("handing-in").hidden) return save();
    showIf("handing-in", true);
    name.value = recall("pupil");
    name.focus();
  };
  byId("handing-in").onsubmit = (event) => {
    event.preventDefault();
    save();
  };
}

/** @param {(text: string) => void} replaceWith */
function connectVersions(replaceWith) {
  const list = fieldById("versions");
  let listed = versions();
  const fill = () => {
    listed = versions();
    const options = listed.map(({ time, text }, value) => {
      const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
      const lines = `${text.trimEnd().split("\n").length} lines`;
      return html("option", { value }, time ? `${when}, ${lines}` : lines);
    });
    list.replaceChildren(html("option", { value: "" }, "Earlier versions"), ...options);
  };
  addEventListener("versions", fill);
  addEventListener("storage", fill);
  onChoice("versions", (value) => value && replaceWith(listed[Number(value)].text));
  fill();
}

function connectClearing() {
  byId("clear").onclick = async () => {
    if (!confirm("Remove the program, its earlier versions and all games from this computer?"))
      return;
    await clearEverything();
    location.reload();
  };
}
