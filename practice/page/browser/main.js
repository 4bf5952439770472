// Chooses the next question, and shows which kinds the reader has mastered.

import { element, questionCard } from "./card.js";
import { forget, MASTERY, record, streak } from "./progress.js";

/** @import { Kind, Variant } from "./judging.js" */

/**
 * @template T
 * @param {T[]} items
 * @returns {T}
 */
function anyOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/** @type {Set<Variant>} */
const asked = new Set();

/**
 * Return a variant that has not been asked, until all of this kind have been.
 * @param {Kind} kind
 */
function freshVariant({ variants }) {
  if (variants.every((variant) => asked.has(variant))) {
    for (const variant of variants) asked.delete(variant);
  }
  const variant = anyOf(variants.filter((each) => !asked.has(each)));
  asked.add(variant);
  return variant;
}

/** @param {Kind} kind */
function standing({ name }) {
  return streak(name) === MASTERY ? "mastered" : `${streak(name)} of ${MASTERY} in a row`;
}

/**
 * Return each choice of the menu, with the kinds that it mixes.
 * @param {Kind[]} kinds
 * @returns {Map<string, Kind[]>}
 */
function topics(kinds) {
  const chapters = [...new Set(kinds.map((kind) => kind.chapter))];
  const menu = new Map([[chapters.length > 1 ? "All chapters, mixed" : "All, mixed", kinds]]);
  for (const chapter of chapters) {
    const own = kinds.filter((kind) => kind.chapter === chapter);
    const earlier = kinds.filter((kind) => kind.chapter <= chapter);
    if (chapters.length > 1) menu.set(`Chapter ${chapter}, mixed`, own);
    if (own.length < earlier.length && earlier.length < kinds.length) {
      menu.set(`Chapters ${chapters[0]} to ${chapter}, mixed`, earlier);
    }
    for (const kind of own) menu.set(`${chapter}. ${kind.title}`, [kind]);
  }
  return menu;
}

/**
 * @param {Element} root
 * @param {Kind[]} kinds
 */
function start(root, kinds) {
  const menu = topics(kinds);
  const select = element("select", {}, ...[...menu.keys()].map((key) => new Option(key)));
  const place = element("div", {});
  const summary = element("summary", {});
  const list = element("ul", {});
  const reset = element("button", { type: "button" }, "Forget my progress in all chapters");
  /** @type {Kind | undefined} */
  let last;

  function showProgress() {
    const mastered = kinds.filter(({ name }) => streak(name) === MASTERY);
    summary.textContent = `Your progress: ${mastered.length} of ${kinds.length} kinds mastered`;
    const line = (/** @type {Kind} */ kind) =>
      element(
        "li",
        { className: mastered.includes(kind) ? "drill-mastered" : "" },
        element("span", {}, `${kind.chapter}. ${kind.title}`),
        element("span", {}, standing(kind)),
      );
    list.replaceChildren(...kinds.map(line));
  }

  function ask() {
    const all = menu.get(select.value) ?? kinds;
    const open = all.filter(({ name }) => streak(name) < MASTERY);
    const pool = open.length ? open : all;
    // After a wrong answer, stay with that kind, so that the reader can use the solution.
    const stay = last && pool.includes(last) && streak(last.name) === 0;
    const kind = last && stay ? last : anyOf(pool.filter((k) => k !== last || pool.length === 1));
    const onMarked = (/** @type {boolean} */ isRight) => {
      last = kind;
      record(kind.name, isRight);
      showProgress();
      return `${kind.title} (chapter ${kind.chapter}): ${standing(kind)}.`;
    };
    const onNext = () => {
      ask();
      const text = place.querySelector(".drill-text");
      if (text instanceof HTMLElement) text.focus();
    };
    place.replaceChildren(questionCard(kind, freshVariant(kind), onMarked, onNext));
  }

  select.onchange = ask;
  reset.onclick = () => {
    if (confirm("Forget your progress in the drills of all chapters?")) forget();
    showProgress();
  };
  const progress = element("details", { open: kinds[0].chapter !== kinds.at(-1)?.chapter });
  progress.append(summary, list, reset);
  root.replaceChildren(element("label", {}, "Practise", select), place, progress);
  showProgress();
  ask();
}

const drills = document.querySelector(".cartlab-drills");
if (drills) start(drills, Reflect.get(window, "cartlabDrills"));
