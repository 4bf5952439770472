// The drills: a menu, one question after another, and the kinds that the reader has mastered.

import { freshVariant, NOT_LOADED } from "./bank.js";
import { questionCard } from "./card.js";
import { button, buttonRow, element } from "./elements.js";
import { forget, MASTERY, record, standing, streak } from "./progress.js";
import { stored } from "./storage.js";
import { chaptersOf, coreFirst, nextKind, ROUTES, topics } from "./topics.js";

/** @import { Kind } from "./bank.js" */

const INTRODUCTION = `Answer, and you are told at once whether you are right, or which mistake you
  made. Get ${MASTERY} right in a row to master a kind of question.`;

/**
 * @param {Kind[]} kinds
 * @returns {[string, ...HTMLElement[]]} the count of mastered kinds, and a line for each kind
 */
function progressOf(kinds) {
  const isMastered = (/** @type {Kind} */ { name }) => streak(name) === MASTERY;
  const count = (/** @type {Kind[]} */ some) =>
    `${some.filter(isMastered).length} of ${some.length}`;
  const [core, extras] = [false, true].map((extra) => kinds.filter((k) => k.extra === extra));
  const andExtras = extras.length ? `, and ${count(extras)} in the extras` : "";
  const lines = coreFirst(kinds).map((kind) =>
    element(
      "li",
      { className: isMastered(kind) ? "drill-mastered" : "" },
      element(
        "span",
        { className: kind.extra ? "drill-of-extra" : "" },
        `${kind.chapter}. ${kind.title}`,
      ),
      element("span", {}, standing(kind.name)),
    ),
  );
  return [`Your progress: ${count(core)} core kinds mastered${andExtras}`, ...lines];
}

/**
 * Fill `root` with the drills. Return a function that keeps them to some kinds, under a name.
 * @param {Element} root
 * @param {Kind[]} kinds
 */
export function startDrills(root, kinds) {
  const isRevision = chaptersOf(kinds).length > 1;
  const chosenRoute = stored("cartlab-drills-route", "");
  const route = element("select", {}, ...[...ROUTES.keys()].map((name) => new Option(name)));
  const [select, place] = [element("select", {}), element("div", {})];
  const [summary, list] = [element("summary", {}), element("ul", {})];
  const onRoute = () => kinds.filter(ROUTES.get(route.value) ?? Boolean);
  let menu = topics(kinds);
  /** @type {Kind | undefined} */
  let last;
  let turn = 0;

  function showProgress() {
    const [count, ...lines] = progressOf(onRoute());
    summary.textContent = count;
    list.replaceChildren(...lines);
  }

  /** @param {Kind} [repeated] */
  async function ask(repeated) {
    const kind = repeated ?? nextKind(menu.get(select.value) ?? kinds, last);
    const ownTurn = ++turn;
    const variant = await freshVariant(kind).catch(() => undefined);
    if (ownTurn !== turn) return; // The reader chose something else while the chapter was loading.
    if (!variant) {
      const retry = buttonRow(button("Try again", () => ask(kind)));
      return place.replaceChildren(element("p", { role: "alert" }, NOT_LOADED), retry);
    }
    last = kind;
    let wasWrong = false;
    const onMarked = (/** @type {boolean} */ isRight) => {
      wasWrong = !isRight;
      record(kind.name, isRight);
      showProgress();
      return `${kind.title}: ${standing(kind.name)}.`;
    };
    // After a wrong answer the kind comes once more, so that the reader can use the solution.
    const onNext = () => ask(wasWrong && !repeated ? kind : undefined).then(focusQuestion);
    place.replaceChildren(questionCard(kind, variant, onMarked, onNext));
  }

  function focusQuestion() {
    const text = place.querySelector(".drill-text, button");
    if (!(text instanceof HTMLElement)) return;
    text.focus({ preventScroll: true });
    text.scrollIntoView({ block: "nearest" });
  }

  /** @param {[string, Kind[]][]} first choices to put before the usual ones */
  function fillMenu(...first) {
    menu = new Map([...first, ...topics(onRoute())]);
    select.replaceChildren(...[...menu.keys()].map((name) => new Option(name)));
    showProgress();
    return ask();
  }

  if (isRevision && ROUTES.has(chosenRoute.read())) route.value = chosenRoute.read();
  route.onchange = () => {
    chosenRoute.write(route.value);
    fillMenu();
  };
  select.onchange = () => ask();
  const reset = button("Forget my progress in all chapters", () => {
    if (confirm("Forget your progress in the drills of all chapters?")) forget();
    showProgress();
  });
  root.replaceChildren(
    element("p", { className: "drill-note" }, INTRODUCTION),
    ...(isRevision ? [element("label", { className: "drill-menu" }, "Keep to", route)] : []),
    element("label", { className: "drill-menu" }, "Practise", select),
    place,
    element("details", {}, summary, list, reset),
  );
  fillMenu();
  return (/** @type {string} */ name, /** @type {Kind[]} */ some) =>
    fillMenu([name, some]).then(focusQuestion);
}
