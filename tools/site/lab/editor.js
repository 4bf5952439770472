// The code editor, which is CodeMirror.

import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A tablet's keyboard has no Tab and no Ctrl.
const BY_BUTTON = { undo: commands.undo, more: commands.indentMore, less: commands.indentLess };

/** @type {import("@codemirror/state").StateEffectType<number>} */
const markLine = StateEffect.define();

/** The line of an error is marked until the code changes. */
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state: { doc } }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (line < 1 || line > doc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "lab-faulty" }).range(doc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** On a narrow screen, a long line goes on under its own indentation, as it does in the book. */
const hangingLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  return Decoration.set(
    lines.map(({ text, from }) => {
      const style = `--indent:${text.search(/[^ ]|$/)}`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  );
});

export class Editor {
  /**
   * @param {string} code
   * @param {Record<string, string>} attributes of the element that takes the typing
   * @param {{change: () => void, check: () => void, leave: () => void}} on
   */
  constructor(code, attributes, on) {
    /** @type {(key: string, action: () => void) => import("@codemirror/view").KeyBinding} */
    const bind = (key, action) => ({
      key,
      run() {
        action();
        return true;
      },
    });
    const keys = [
      bind("Escape", on.leave),
      bind("Shift-Enter", on.check),
      bind("Mod-Enter", on.check),
    ];
    this.view = new EditorView({
      doc: code,
      extensions: [
        keymap.of([...keys, commands.indentWithTab]),
        keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
        commands.history(),
        pythonLanguage,
        language.indentUnit.of("    "),
        language.indentOnInput(),
        language.bracketMatching(),
        language.syntaxHighlighting(classHighlighter),
        lineNumbers(),
        faultyLine,
        hangingLines,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of(attributes),
        EditorView.updateListener.of(({ docChanged }) => docChanged && on.change()),
      ],
    });
  }

  get code() {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old code back. */
  set code(insert) {
    if (insert === this.code) return;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: commands.isolateHistory.of("full"),
    });
  }

  /** @param {number} line or 0 for none */
  mark(line) {
    this.view.dispatch({ effects: markLine.of(line) });
  }

  /** @param {keyof typeof BY_BUTTON} command */
  do(command) {
    BY_BUTTON[command](this.view);
    this.view.focus();
  }
}
