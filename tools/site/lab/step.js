// One step: an editor in place of its starter, its buttons, and the result of its check.

import { button, div, html } from "../../../cartlab/explore/browser/page.js";
import { Editor } from "./editor.js";
import { Result } from "./result.js";

/** @type {(part: Element | null) => string} */
const codeIn = (part) => part?.querySelector("pre")?.textContent?.trimEnd() ?? "";

export class Step {
  result = new Result();
  passed = false;
  #isFollowing = false;

  /**
   * @param {number} number
   * @param {Element} cell that holds the starter
   * @param {import("./storage.js").Store} store
   * @param {{check: (step: Step) => void, begin: () => void, change: () => void}} on
   */
  constructor(number, cell, store, on) {
    const section = /** @type {HTMLElement} */ (cell.closest("section"));
    const fold = /** @type {Element} */ (section.querySelector(".lab-solution"));
    const [starter, solution] = [codeIn(cell), codeIn(fold)];
    this.number = number;
    this.anchor = `#${section.id}`;
    this.name = starter.split(/[ (]/)[1];
    this.store = store;
    this.on = on;

    const saved = store.read(this.name);
    const check = button("Check", () => on.check(this), { class: "lab-main" });
    const keys = html("span", { class: "lab-keys", id: `lab-keys-${number}` });
    keys.append("Shift+Enter checks. Tab indents. Esc leaves the editor.");
    this.editor = new Editor(
      saved?.code ?? starter,
      { "aria-label": `Your code for step ${number}`, "aria-describedby": keys.id },
      { change: () => this.#edited(), check: () => on.check(this), leave: () => check.focus() },
    );
    this.passed = saved?.passed === true;
    if (this.passed) this.result.note("✓ This step has passed. Check it again to see its picture.");
    store.follow(this.name, ({ code, passed }) => {
      this.#isFollowing = true;
      this.editor.code = code;
      this.#isFollowing = false;
      this.passed = passed;
      on.change();
    });

    /** @type {(code: string, question: string) => void} */
    const replace = (code, question) => {
      if ([starter, code].includes(this.editor.code) || confirm(question)) this.editor.code = code;
    };
    const reset = `Remove your code for step ${number}, and start the step again?`;
    const take = `Replace your code for step ${number} with the solution?`;
    const tools = div(
      "lab-tools",
      check,
      button("⇤", () => this.editor.do("less"), labelled("Indent less")),
      button("⇥", () => this.editor.do("more"), labelled("Indent more")),
      button("Undo", () => this.editor.do("undo")),
      button("Reset", () => replace(starter, reset)),
      keys,
    );
    this.element = div("lab-step", this.editor.view.dom, tools, this.result.element);
    const useSolution = () => {
      replace(solution, take);
      if (this.editor.code !== solution) return;
      check.focus();
      on.check(this);
    };
    fold.append(div("lab-tools", button("Use this solution", useSolution)));
    cell.replaceWith(this.element);
  }

  #edited() {
    this.result.element.classList.add("lab-stale");
    if (this.passed && !this.result.canvas.firstChild) this.result.note("");
    if (this.#isFollowing) return;
    this.record(false);
    this.on.begin();
  }

  /** @param {boolean} passed */
  record(passed) {
    this.passed = passed;
    this.store.write(this.name, { code: this.editor.code, passed });
    this.on.change();
  }
}

/** @param {string} name */
function labelled(name) {
  return { "aria-label": name, title: name };
}
