// A mock exam while it is being answered: one question at a time, with no feedback.

import { counted } from "../../../cartlab/explore/browser/numbers.js";
import { answerField, button, buttonRow, element, partText, questionText } from "./elements.js";
import { complaint } from "./judging.js";

/** @import { Item, Mock } from "./mock-paper.js" */

/** @param {Item} item */
function isAnswered({ variant, given }) {
  return variant.parts.every((part, k) => !complaint(part, given[k]));
}

/** @param {Mock} mock */
export function timeUsed({ seconds, minutes }) {
  return `${Math.floor(seconds / 60)} of ${minutes} minutes used`;
}

/** @type {(text: string) => HTMLElement} */
export function mockHeading(text) {
  return element("h3", { className: "mock-heading", tabIndex: -1 }, text);
}

/**
 * @param {Item} item
 * @param {number} k the part
 * @param {() => void} onAnswer
 */
function examPart(item, k, onAnswer) {
  const part = item.variant.parts[k];
  const field = answerField(part, `part-${k}`, item.given[k]);
  const note = element("p", { className: "mock-unread", role: "status" });
  const showNote = () => {
    note.textContent = item.given[k].trim() && complaint(part, item.given[k]);
  };
  field.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement) item.given[k] = target.value;
    if (note.textContent) showNote();
    onAnswer();
  };
  // A calculation that is half typed cannot be read either, so the note waits for a pause.
  let pause = 0;
  field.onkeyup = () => {
    clearTimeout(pause);
    pause = setTimeout(showNote, 1500);
  };
  showNote();
  const text = partText(item.variant, k);
  if (item.variant.parts.length > 1) {
    text.lastElementChild?.append(` (${counted(part.marks, "mark").replace(" ", "\u00a0")})`);
  }
  return element("div", {}, text, field, note);
}

/**
 * @param {Mock} mock
 * @param {{ save: () => void, goTo: (at: number) => void }} actions
 */
function questionPage(mock, { save, goTo }) {
  const item = mock.items[mock.at];
  const isLast = mock.at + 1 === mock.items.length;
  const form = element(
    "form",
    {},
    mockHeading(
      `Question ${mock.at + 1} of ${mock.items.length} (${counted(item.kind.marks, "mark")})`,
    ),
    ...(item.variant.story ? [questionText(item.variant.story)] : []),
    ...item.variant.parts.map((_, k) => examPart(item, k, save)),
    buttonRow(
      element("button", { className: "drill-main" }, isLast ? "Finish" : "Next"),
      ...(mock.at ? [button("Back", () => goTo(mock.at - 1))] : []),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    // Enter in one part goes on to the next part, and only then to the next question.
    const fields = [...form.querySelectorAll("fieldset")];
    const k = fields.findIndex((field) => field.contains(document.activeElement));
    if (k < 0 || k + 1 === fields.length) return goTo(mock.at + 1);
    const inputs = [...fields[k + 1].querySelectorAll("input")];
    (inputs.find((input) => input.checked) ?? inputs[0]).focus();
  };
  return form;
}

/**
 * @param {Mock} mock
 * @param {{ goTo: (at: number) => void, handIn: () => void, abandon: () => void }} actions
 */
function lastPage({ items }, { goTo, handIn, abandon }) {
  const open = items.flatMap((item, k) => (isAnswered(item) ? [] : [String(k + 1)]));
  const state = open.length
    ? `Not fully answered: ${open.length > 1 ? "questions" : "question"} ${open.join(", ")}.`
    : "You have answered every question.";
  return element(
    "div",
    {},
    mockHeading("Ready to hand in?"),
    element("p", {}, `${state} After you hand in, you cannot change your answers.`),
    buttonRow(
      button("Hand in", handIn, "drill-main"),
      button("Back", () => goTo(items.length - 1)),
      button("Discard this exam", abandon),
    ),
  );
}

/**
 * @param {Mock} mock
 * @param {{ save: () => void, goTo: (at: number) => void, handIn: () => void,
 *   abandon: () => void }} actions
 */
export function sittingView(mock, actions) {
  const numbers = mock.items.map((_, k) => button(String(k + 1), () => actions.goTo(k)));
  const end = button("End", () => actions.goTo(mock.items.length));
  const showAnswered = () => {
    for (const [k, number] of numbers.entries()) {
      const answered = isAnswered(mock.items[k]);
      number.className = answered ? "mock-answered" : "";
      number.ariaLabel = `Question ${k + 1}, ${answered ? "answered" : "not answered"}`;
    }
  };
  const save = () => {
    actions.save();
    showAnswered();
  };
  showAnswered();
  (numbers[mock.at] ?? end).ariaCurrent = "step";
  return [
    numbers[mock.at] ? questionPage(mock, { ...actions, save }) : lastPage(mock, actions),
    element("nav", { className: "mock-numbers", ariaLabel: "Questions" }, ...numbers, end),
    element("p", { className: "drill-note mock-time" }, timeUsed(mock)),
  ];
}
