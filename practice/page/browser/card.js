// The card that shows one question, takes its answer, and gives the verdict and the solution.

import { judge } from "./judging.js";

/** @import { Kind, Variant } from "./judging.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Variant} variant
 * @returns {HTMLFieldSetElement} a box to type in, or a button for each choice
 */
function answerField({ choices, instruction }) {
  const legend = element("legend", {}, instruction);
  const name = "answer";
  if (choices.length) {
    const option = (/** @type {string} */ value) =>
      element("label", {}, element("input", { type: "radio", name, value }), value);
    return element("fieldset", {}, legend, ...choices.map(option));
  }
  // A phone's number pad has no slash and no minus sign, so this is a text box.
  const box = element("input", { name, autocomplete: "off", spellcheck: false, maxLength: 40 });
  return element("fieldset", {}, legend, element("label", {}, "Your answer", box));
}

/**
 * @param {Kind} kind
 * @param {Variant} variant
 * @param {(isRight: boolean) => string} onMarked returns a sentence on the reader's progress
 * @param {() => void} onNext
 * @returns {HTMLFormElement}
 */
export function questionCard(kind, variant, onMarked, onNext) {
  const text = element("div", { className: "drill-text", innerHTML: variant.text, tabIndex: -1 });
  const field = answerField(variant);
  const verdict = element("p", { className: "drill-verdict", role: "status" });
  const solution = element("div", { className: "drill-solution" });
  const main = element("button", { className: "drill-main" }, "Check");
  const giveUp = element("button", { type: "button" }, "Show the solution");
  const buttons = element("p", { className: "drill-buttons" }, main, giveUp);
  const form = element("form", { ariaLabel: kind.title }, text, field, verdict, solution, buttons);

  /** @type {(outcome: string, message: string) => void} */
  const tell = (outcome, message) => {
    verdict.dataset.outcome = outcome;
    verdict.textContent = message;
    if (outcome === "again") return;
    verdict.append(" ", element("span", {}, onMarked(outcome === "right")));
    solution.innerHTML = variant.solution;
    solution.prepend(element("p", {}, element("b", {}, `Answer: ${variant.answer.says}`)));
    field.disabled = true;
    giveUp.remove();
    main.textContent = "Next question";
    main.focus({ preventScroll: true });
    verdict.scrollIntoView({ block: "nearest" });
  };
  giveUp.onclick = () => tell("shown", "Read the solution, and then try another question.");
  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.disabled) return onNext();
    const { outcome, message } = judge(variant, String(new FormData(form).get("answer") ?? ""));
    tell(outcome, message);
  };
  return form;
}
