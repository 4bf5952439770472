// The card that asks one question, a part at a time, and gives each verdict and solution.

import {
  answerField,
  button,
  buttonRow,
  element,
  partText,
  questionText,
  sectionLink,
  workedSolution,
} from "./elements.js";
import { judge } from "./judging.js";

/** @import { Kind, Variant } from "./bank.js" */

/**
 * @param {Variant} variant
 * @param {number} k the part
 * @param {(isRight: boolean) => string} onMarked returns a sentence on the reader's progress
 * @param {HTMLButtonElement} skip
 * @param {HTMLButtonElement} next takes the place of the other buttons, once the part is marked
 */
function partForm(variant, k, onMarked, skip, next) {
  const part = variant.parts[k];
  const field = answerField(part, "answer");
  const verdict = element("p", { className: "drill-verdict", role: "status", tabIndex: -1 });

  /** @type {(outcome: string, message: string) => void} */
  const tell = (outcome, message) => {
    verdict.dataset.outcome = outcome;
    verdict.textContent = message;
    if (outcome === "again") return;
    verdict.append(" ", element("span", {}, onMarked(outcome === "right")));
    verdict.after(workedSolution(part));
    field.disabled = true;
    buttons.replaceChildren(next);
    // With the focus on the next button, a second Enter would take the feedback away unread.
    verdict.focus({ preventScroll: true });
    verdict.scrollIntoView({ block: "nearest" });
  };
  const buttons = buttonRow(
    element("button", { className: "drill-main" }, "Check"),
    button("Show the solution", () => tell("shown", "Read the solution, and then go on.")),
    skip,
  );
  const form = element("form", {}, partText(variant, k), field, verdict, buttons);
  form.onsubmit = (event) => {
    event.preventDefault();
    const { outcome, message } = judge(part, String(new FormData(form).get("answer") ?? ""));
    tell(outcome, message);
  };
  return form;
}

/**
 * @param {Kind} kind
 * @param {Variant} variant
 * @param {(isRight: boolean) => string} onMarked is called at the first wrong part, or else after
 *   the last part. It returns a sentence on the reader's progress.
 * @param {() => void} onNext
 */
export function questionCard(kind, variant, onMarked, onNext) {
  const card = element("div", { className: "drill-card", role: "group", ariaLabel: kind.title });
  const source = element("p", { className: "drill-source" }, sectionLink(kind));
  let hasFailed = false;

  /** @param {number} k */
  function show(k) {
    const isLast = k + 1 === variant.parts.length;
    const marked = (/** @type {boolean} */ isRight) => {
      const decides = !hasFailed && (isLast || !isRight);
      hasFailed ||= !isRight;
      return decides ? onMarked(isRight) : "";
    };
    const goOn = () => {
      if (isLast) return onNext();
      next.parentElement?.remove();
      show(k + 1)?.focus();
    };
    const next = button(isLast ? "Next question" : "Next part", goOn, "drill-main");
    const form = partForm(variant, k, marked, button("Skip", onNext), next);
    source.before(form);
    return form.querySelector("div");
  }

  card.append(...(variant.story ? [questionText(variant.story)] : []), source);
  show(0);
  return card;
}
