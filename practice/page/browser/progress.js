// Remembers, in this browser only, how many questions of each kind were right in a row.

import { stored } from "./storage.js";

export const MASTERY = 3;
const streaks = stored("cartlab-drills", /** @type {Record<string, number>} */ ({}));

/**
 * @param {string} name
 * @returns {number} right answers in a row, up to MASTERY
 */
export function streak(name) {
  return Math.min(Number(streaks.read()[name]) || 0, MASTERY);
}

/** @param {string} name */
export function standing(name) {
  if (streaks.read()[name] === undefined) return "not tried";
  return streak(name) === MASTERY ? "mastered" : `${streak(name)} of ${MASTERY} in a row`;
}

/**
 * @param {string} name
 * @param {boolean} isRight
 */
export function record(name, isRight) {
  streaks.write({ ...streaks.read(), [name]: isRight ? streak(name) + 1 : 0 });
}

export function forget() {
  streaks.write({});
}
