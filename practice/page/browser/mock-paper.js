// Sets a mock exam from the bank, and marks it.

import { freshVariant } from "./bank.js";
import { judge, recognise } from "./judging.js";
import { readAnswer } from "./reading.js";

/** @import { Kind, Variant } from "./bank.js" */

/**
 * An item holds its whole question, so that a new edition of the site cannot change an exam.
 * @typedef {{ kind: Kind, variant: Variant, given: string[] }} Item
 * @typedef {{ items: Item[], minutes: number, seconds: number, at: number, handedIn: boolean }} Mock
 * @typedef {{ marks: number, outcome: string, message: string }} Marked
 */

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} amount
 */
export function total(items, amount) {
  return items.reduce((sum, item) => sum + amount(item), 0);
}

/**
 * Choose as practice/quizzes/choosing.py does for a printed paper. The chapter that has had the
 * least time is next. It gives its main kind first, if that leaves the other chapters their share,
 * and then other sections, with calculation and reasoning in balance.
 * @param {Kind[]} kinds
 * @param {number} minutes
 * @param {string[]} recent kinds that come last, so that a second exam shows something new
 */
export function chooseKinds(kinds, minutes, recent) {
  /** @type {Kind[]} */
  const chosen = [];
  const luck = new Map(kinds.map((kind) => [kind, Math.random()]));
  const timeOf = (/** @type {Kind[]} */ some) => total(some, (kind) => kind.minutes);
  const chapters = (/** @type {Kind[]} */ some) => new Set(some.map((kind) => kind.chapter)).size;
  const share = () => (minutes - timeOf(chosen)) / Math.max(1, chapters(kinds) - chapters(chosen));
  const rank = (/** @type {Kind} */ kind) => [
    timeOf(chosen.filter(({ chapter }) => chapter === kind.chapter)),
    Math.max(0, kind.minutes - share()),
    Number(recent.includes(kind.name)),
    Number(!kind.main),
    Number(chosen.some(({ link }) => link === kind.link)),
    timeOf(chosen.filter(({ reasoning }) => reasoning === kind.reasoning)),
    luck.get(kind) ?? 0,
  ];
  /** @type {(a: Kind, b: Kind) => number} */
  const byNeed = (a, b) => {
    const other = rank(b);
    return rank(a).reduce((order, value, k) => order || value - other[k], 0);
  };
  for (;;) {
    const spare = minutes - timeOf(chosen);
    const [next] = kinds.filter((k) => !chosen.includes(k) && k.minutes <= spare).sort(byNeed);
    if (!next) return kinds.filter((kind) => chosen.includes(kind));
    chosen.push(next);
  }
}

/**
 * @param {Kind[]} chosen
 * @returns {Promise<Mock>}
 */
export async function setMock(chosen) {
  const variants = await Promise.all(chosen.map(freshVariant));
  const items = variants.map((variant, k) => ({
    kind: chosen[k],
    variant,
    given: variant.parts.map(() => ""),
  }));
  const minutes = total(chosen, (kind) => kind.minutes);
  return { items, minutes, seconds: 0, at: 0, handedIn: false };
}

/**
 * Whether the answer to part k is right for the reader's own earlier answers, whatever they are.
 * FollowThrough, in practice/bank/question.py, describes the formulas.
 * @param {Item} item
 * @param {number} k
 */
function followsThrough({ variant: { parts }, given }, k) {
  const numberIn = (/** @type {string} */ text) => readAnswer(text)[0]?.value ?? Number.NaN;
  const own = parts.map(({ choices }, j) =>
    choices.includes(given[j]) ? choices.indexOf(given[j]) : numberIn(given[j]),
  );
  const worth = (/** @type {string} */ formula) =>
    numberIn(formula.replace(/\b[a-f]\b/g, (letter) => `(${own["abcdef".indexOf(letter)]})`));
  const holds = (/** @type {string} */ condition) => {
    const [left, right] = condition.split(/[≥>]/).map(worth);
    return condition.includes("≥") ? left >= right : left > right;
  };
  const { accepts = {}, answer, choices } = parts[k];
  return Object.entries(accepts).some(
    ([follows, when]) =>
      (!when || when.split(" and ").every(holds)) &&
      recognise([{ ...answer, value: choices.length ? follows : worth(follows) }], given[k]),
  );
}

/**
 * @param {Item} item
 * @returns {Marked[]} one for each part
 */
export function markItem(item) {
  return item.variant.parts.map((part, k) => {
    if (!item.given[k].trim()) return { marks: 0, outcome: "blank", message: "Not answered." };
    const { outcome, message } = judge(part, item.given[k]);
    if (outcome === "right") return { marks: part.marks, outcome, message };
    if (followsThrough(item, k)) {
      const follows = "This follows correctly from your earlier mistake, so it earns its marks.";
      return { marks: part.marks, outcome: "right", message: follows };
    }
    return { marks: 0, outcome: "wrong", message };
  });
}

/** @param {Item[]} items */
export function score(items) {
  const earned = total(items.flatMap(markItem), ({ marks }) => marks);
  return { earned, of: total(items, ({ kind }) => kind.marks) };
}

/**
 * Return the items that lost marks, by section, for the three sections that lost most.
 * @param {Item[]} items
 */
export function weakestSections(items) {
  const lost = (/** @type {Item[]} */ some) => score(some).of - score(some).earned;
  const missed = items.filter((item) => lost([item]) > 0);
  const links = [...new Set(missed.map(({ kind }) => kind.link))];
  const sections = links.map((link) => missed.filter(({ kind }) => kind.link === link));
  const weakest = sections.toSorted((a, b) => lost(b) - lost(a)).slice(0, 3);
  // In the book's order, since a later section may need an earlier one.
  return sections
    .filter((section) => weakest.includes(section))
    .map((section) => ({ kind: section[0].kind, lost: lost(section) }));
}
