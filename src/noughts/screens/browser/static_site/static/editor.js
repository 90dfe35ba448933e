// The editor: CodeMirror, with what a first Python program needs. The build bundles this file.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();
const MARKED = Decoration.line({ class: "marked" });

/** The lines that a report names. They stay marked as the text round them changes. */
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const numbers = effects.find((effect) => effect.is(markLines))?.value;
    if (!numbers) return marks.map(changes);
    const lines = [...new Set(/** @type {number[]} */ (numbers))].filter(
      (number) => number >= 1 && number <= newDoc.lines,
    );
    return Decoration.set(
      lines.map((number) => MARKED.range(newDoc.line(number).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {string} text
   * @param {() => void} onChange
   */
  constructor(parent, text, onChange) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(classHighlighter),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        lineNumbers(),
        history(),
        marked,
        placeholder("Type or paste a program, or press Use the starter."),
        // After Escape, CodeMirror lets Tab leave.
        keymap.of([{ key: "Tab", run: indentMore, shift: indentLess }]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": "Your program",
          "aria-describedby": "way-out",
          tabindex: "0",
        }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      selection: { anchor: 0 },
      effects: markLines.of([]),
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  /** @param {number[]} lines */
  mark(lines) {
    this.#view.dispatch({ effects: markLines.of(lines) });
  }

  /** @param {number} number */
  goTo(number) {
    const { doc } = this.#view.state;
    const { to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const effects = EditorView.scrollIntoView(to, { y: "center", x: "nearest" });
    this.#view.dispatch({ selection: { anchor: to }, effects });
    this.#view.focus();
    this.#view.dom.scrollIntoView({ block: "nearest" });
  }
}
