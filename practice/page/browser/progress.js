// Remembers, in this browser only, how many questions of each kind were right in a row.

const KEY = "cartlab-drills";
export const MASTERY = 3;

/** @type {Record<string, number>} Used alone where the browser refuses to store anything. */
let streaks = {};
let isStored = true;

/** Take in what other pages and tabs have stored. */
function load() {
  try {
    if (isStored) streaks = { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    // Storage is switched off, or holds something else. Keep what this page knows.
  }
}

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(streaks));
  } catch {
    isStored = false; // Progress then lasts only until the page is closed.
  }
}

/**
 * @param {string} name
 * @returns {number} right answers in a row, up to MASTERY
 */
export function streak(name) {
  load();
  return Math.min(Number(streaks[name]) || 0, MASTERY);
}

/**
 * @param {string} name
 * @param {boolean} isRight
 */
export function record(name, isRight) {
  const before = streak(name);
  streaks[name] = isRight ? before + 1 : 0;
  save();
}

export function forget() {
  streaks = {};
  save();
}
