// The form on which the reader chooses a mock exam's chapters and length.

import { counted } from "../../../cartlab/explore/browser/numbers.js";
import { NOT_LOADED } from "./bank.js";
import { buttonRow, element } from "./elements.js";
import { chooseKinds, setMock, total } from "./mock-paper.js";
import { chaptersOf } from "./topics.js";

/** @import { Kind } from "./bank.js" */
/** @import { Mock } from "./mock-paper.js" */

const LENGTHS = [15, 30, 50, 90];

/** @type {(type: string, name: string, value: string | number, checked: boolean) => HTMLInputElement} */
function choiceInput(type, name, value, checked) {
  return element("input", { type, name, value: String(value), checked });
}

/** @type {(legend: string, className: string, ...labels: HTMLElement[]) => HTMLElement} */
function choiceGroup(legend, className, ...labels) {
  const row = element("div", { className }, ...labels);
  return element("fieldset", {}, element("legend", {}, legend), row);
}

/** @param {number[]} numbers */
function inWords(numbers) {
  const list = new Intl.ListFormat("en-GB").format(numbers.map(String));
  return `${numbers.length > 1 ? "chapters" : "chapter"} ${list}`;
}

/**
 * @param {Kind[]} kinds
 * @param {string[]} recent
 * @param {(mock: Mock) => void} onStart
 */
export function setupForm(kinds, recent, onStart) {
  const all = chaptersOf(kinds);
  const weekend = chaptersOf(kinds.filter((kind) => kind.weekend));
  const routes = new Map([
    [`The weekend route: ${inWords(weekend)}`, weekend],
    ["The whole book", all],
    ["The chapters that I tick", []],
  ]);
  const routeInputs = [...routes.keys()].map((name, k) => choiceInput("radio", "route", name, !k));
  const ticks = all.map((n) => choiceInput("checkbox", "chapter", n, weekend.includes(n)));
  const extras = choiceInput("checkbox", "extras", "yes", false);
  const lengths = LENGTHS.map((n) => choiceInput("radio", "minutes", n, n === 30));
  const labelled = (/** @type {HTMLInputElement} */ input, after = "") =>
    element("label", {}, input, input.value + after);
  const plan = element("p", { className: "mock-plan", role: "status" });
  const start = element("button", { className: "drill-main" }, "Start the mock exam");
  const form = element(
    "form",
    { ariaLabel: "Set a mock exam" },
    choiceGroup("What should it cover?", "", ...routeInputs.map((input) => labelled(input))),
    choiceGroup("Chapters", "mock-options", ...ticks.map((input) => labelled(input))),
    element("label", {}, extras, "Also ask about the extra sections"),
    choiceGroup(
      "How long?",
      "mock-options mock-lengths",
      ...lengths.map((input) => labelled(input, " minutes")),
    ),
    plan,
    buttonRow(start),
  );
  /** @type {Kind[]} */
  let chosen = [];

  function replan() {
    const chapters = ticks.filter((tick) => tick.checked).map((tick) => Number(tick.value));
    const minutes = Number(lengths.find((length) => length.checked)?.value);
    const pool = kinds.filter((k) => chapters.includes(k.chapter) && (extras.checked || !k.extra));
    chosen = chooseKinds(pool, minutes, recent);
    const time = counted(
      total(chosen, (kind) => kind.minutes),
      "minute",
    );
    const missed = chapters.filter((chapter) => !chaptersOf(chosen).includes(chapter));
    const sentences = [`${counted(chosen.length, "question")}, for about ${time}.`];
    if (chosen.length === pool.length)
      sentences.push("That is every kind of question that you chose.");
    if (missed.length) sentences.push(`There is no time for ${inWords(missed)}.`);
    plan.textContent = chosen.length ? sentences.join(" ") : "Tick at least one chapter.";
    start.disabled = chosen.length === 0;
  }

  form.onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const route = target.name === "route" ? routes.get(target.value) : undefined;
    if (route) for (const tick of ticks) tick.checked = route.includes(Number(tick.value));
    if (target.name === "chapter") routeInputs[routeInputs.length - 1].checked = true;
    replan();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    plan.textContent = "Loading the questions…";
    setMock(chosen).then(onStart, () => {
      plan.textContent = NOT_LOADED;
    });
  };
  replan();
  return form;
}
