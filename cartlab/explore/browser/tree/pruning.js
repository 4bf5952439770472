// Subtrees of a fitted tree, and what they cost. A subtree is the set of nodes that are pruned.

import { TIE } from "../numbers.js";

/**
 * A split or a surrogate. It has either a threshold, or the categories that go each way.
 * @typedef {object} Question
 * @property {number} feature
 * @property {string} rule what goes left, without the feature's name
 * @property {number} [threshold]
 * @property {boolean} [flipped] whether the values above the threshold go left
 * @property {number[][]} [sides] the numbers of the categories that go left, and right
 */

/**
 * @typedef {object} Branch
 * @property {string} prediction
 * @property {string} colour
 * @property {number} n its training rows
 * @property {number[]} [counts] of each class, if there are few classes
 * @property {string} [among] the classes that occur, with their counts, if there are many
 * @property {number} risk as a leaf, per unit of the whole tree's weight
 * @property {number} error as a leaf, per held-out row
 * @property {number} alpha from which it is no longer split
 * @property {string} shownAlpha that alpha rounded up. A leaf has neither this nor the next three.
 * @property {number} index its number in cartlab
 * @property {Question[]} questions its split, then its surrogates
 * @property {number} majority 0 if most of the training rows go left, and otherwise 1
 * @property {Branch[]} children none or two
 */

/**
 * The internal nodes, parents first and from left to right.
 * @param {Branch} node
 * @returns {Branch[]}
 */
export function internalNodes(node) {
  return node.children.length ? [node, ...node.children.flatMap(internalNodes)] : [];
}

/**
 * The nodes to prune for the smallest subtree with the lowest cost at this alpha.
 * @param {Branch} root
 * @param {number} alpha
 */
export function prunedAt(root, alpha) {
  return new Set(internalNodes(root).filter((node) => node.alpha <= alpha * (1 + TIE)));
}

/**
 * The numbers of the pruned nodes that are leaves of the subtree.
 * @param {Branch} node
 * @param {Set<Branch>} pruned
 * @returns {number[]}
 */
export function topCuts(node, pruned) {
  return pruned.has(node) ? [node.index] : node.children.flatMap((child) => topCuts(child, pruned));
}

/**
 * The leaves, the risk and the held-out error of a subtree.
 * @param {Branch} node
 * @param {Set<Branch>} pruned
 * @returns {{leaves: number, risk: number, error: number}}
 */
export function assess(node, pruned) {
  if (node.children.length === 0 || pruned.has(node)) {
    return { leaves: 1, risk: node.risk, error: node.error };
  }
  const [a, b] = node.children.map((child) => assess(child, pruned));
  return { leaves: a.leaves + b.leaves, risk: a.risk + b.risk, error: a.error + b.error };
}

/**
 * The stops of the slider: each alpha at which a node falls, and a value on the way to the next.
 * @param {Branch} root
 */
export function alphaStops(root) {
  const alphas = internalNodes(root).map((node) => Number(node.shownAlpha));
  const shown = [...new Set([0, ...alphas])].sort((a, b) => a - b);
  const between = shown.map((alpha, at) => (alpha + (shown[at + 1] ?? 2 * alpha)) / 2);
  const short = between.map((alpha) => Number(alpha.toPrecision(2)));
  return [...new Set([...shown, ...short])].sort((a, b) => a - b);
}
