// What the reader can choose to practise, and which kind comes next.

import { anyOf } from "./bank.js";
import { MASTERY, streak } from "./progress.js";

/** @import { Kind } from "./bank.js" */

/** @type {Map<string, (kind: Kind) => boolean>} */
export const ROUTES = new Map([
  ["The core and the extras", (/** @type {Kind} */ _) => true],
  ["The core only", (kind) => !kind.extra],
  ["The weekend route", (kind) => kind.weekend && !kind.extra],
]);

/** @param {Kind[]} kinds */
export function chaptersOf(kinds) {
  return [...new Set(kinds.map((kind) => kind.chapter))];
}

/** @param {Kind[]} kinds */
export function coreFirst(kinds) {
  return kinds.toSorted((a, b) => a.chapter - b.chapter || Number(a.extra) - Number(b.extra));
}

/**
 * Return each choice of the menu, with the kinds that it mixes.
 * @param {Kind[]} kinds
 * @returns {Map<string, Kind[]>}
 */
export function topics(kinds) {
  const chapters = chaptersOf(kinds);
  const menu = new Map([[chapters.length > 1 ? "All chapters, mixed" : "All, mixed", kinds]]);
  for (const chapter of chapters) {
    const own = kinds.filter((kind) => kind.chapter === chapter);
    const earlier = kinds.filter((kind) => kind.chapter <= chapter);
    if (chapters.length > 1) menu.set(`Chapter ${chapter}, mixed`, own);
    if (own.length < earlier.length && earlier.length < kinds.length) {
      menu.set(`Up to chapter ${chapter}, mixed`, earlier);
    }
    for (const kind of coreFirst(own)) {
      menu.set(`${chapter}. ${kind.title}${kind.extra ? " (extra)" : ""}`, [kind]);
    }
  }
  return menu;
}

/**
 * Return another kind than the last, if there is one: first the core, until it is mastered.
 * @param {Kind[]} kinds
 * @param {Kind} [last]
 */
export function nextKind(kinds, last) {
  const others = kinds.filter((kind) => kind !== last);
  const open = others.filter(({ name }) => streak(name) < MASTERY);
  const pools = [open.filter((kind) => !kind.extra), open, others];
  return anyOf(pools.find((pool) => pool.length) ?? kinds);
}
