// The arithmetic of weakest-link pruning, in mistakes. A subtree is the list of letters that were cut.

import { TIE } from "../numbers.js";

/**
 * @typedef {object} Link
 * @property {string} letter
 * @property {number[]} counts of each class
 * @property {number} predicted the number of its class as a leaf
 * @property {string} feature A leaf has neither this nor the answers.
 * @property {string[]} answers what goes left, and what goes right
 * @property {Link[]} children none or two
 */

/** @typedef {{letter: string, asLeaf: number, asBranch: number, extra: number, strength: number}} Row */

/** @type {(link: Link) => number} */
export const sizeOf = ({ counts }) => counts.reduce((sum, count) => sum + count);

/** @type {(link: Link) => number} */
const mistakesOf = (link) => sizeOf(link) - link.counts[link.predicted];

/**
 * The leaves and the mistakes of a subtree, and a row for each of its internal nodes.
 * @param {Link} link
 * @param {string[]} cuts
 * @returns {{leaves: number, mistakes: number, rows: Row[]}}
 */
export function survey(link, cuts) {
  const { letter, children } = link;
  const asLeaf = mistakesOf(link);
  if (children.length === 0 || cuts.includes(letter))
    return { leaves: 1, mistakes: asLeaf, rows: [] };
  const [a, b] = children.map((child) => survey(child, cuts));
  const [leaves, asBranch] = [a.leaves + b.leaves, a.mistakes + b.mistakes];
  const strength = (asLeaf - asBranch) / (leaves - 1);
  const rows = [{ letter, asLeaf, asBranch, extra: leaves - 1, strength }, ...a.rows, ...b.rows];
  return { leaves, mistakes: asBranch, rows: rows.sort((p, q) => (p.letter < q.letter ? -1 : 1)) };
}

/**
 * Each cut, with the weakest link that there was, and the subtree that it left.
 * @param {Link} root
 * @param {string[]} cuts
 */
export function stepsOf(root, cuts) {
  return cuts.map((letter, at) => {
    const { rows } = survey(root, cuts.slice(0, at));
    const [{ strength }] = rows.filter((row) => row.letter === letter);
    const weakest = rows.reduce((least, row) => (row.strength < least.strength ? row : least));
    const { leaves, mistakes } = survey(root, cuts.slice(0, at + 1));
    const [alpha, isWeakest] = [alphaText(strength / sizeOf(root)), strength === weakest.strength];
    return { letter, strength, alpha, weakest, isWeakest, leaves, mistakes };
  });
}

/**
 * Four digits, rounded up as in cartlab: an alpha that is rounded down gives another tree.
 * @param {number} alpha
 */
function alphaText(alpha) {
  const [digits, power] = (alpha * (1 - TIE / 2)).toExponential().split("e").map(Number);
  return String(Number(`${Math.ceil(digits * 1000)}e${power - 3}`));
}
