// CART on one or two numeric features. It makes the same splits as cartlab, ties included.

import { TIE } from "../numbers.js";
import { gains, summarise } from "./criteria.js";

/** @import { Point, Summary, Task } from "./criteria.js" */

/**
 * A split. Points at or below the threshold go left. The reader can keep their own cut, or CART's.
 * @typedef {{feature: number, threshold: number, byHand: boolean, isKept?: boolean}} Cut
 */

/** @typedef {{cut?: Cut, children: Plan[]}} Plan the cuts of a tree, without its points */

/**
 * A node, with its region of the plane.
 * @typedef {object} Region
 * @property {string} path the turns from the root, such as "01" for left and then right
 * @property {Point[][]} sorted its points in the order of each feature
 * @property {Task} task
 * @property {Summary} summary
 * @property {Cut & {gain: number}} [best] CART's choice, unless it is pure or cannot be cut
 * @property {Cut} [cut]
 * @property {Region[]} children none or two
 */

/**
 * The midpoint of two values, rounded to six digits or to as many more as cartlab needs.
 * @type {(below: number, above: number) => number}
 */
function between(below, above) {
  const [middle, margin] = [below / 2 + above / 2, above / 2 - below / 2];
  if (Math.abs(middle) < 1e-13 * margin) return 0;
  for (let digits = 6; digits < 16; digits++) {
    const short = Number(middle.toPrecision(digits));
    if (Math.abs(short - middle) < margin / 2) return short;
  }
  return middle < above ? middle : below;
}

/**
 * Every cut that parts the points differently, from low to high, with its gain.
 * @param {Pick<Region, "sorted" | "summary" | "task">} region
 * @param {number} feature
 */
export function candidates({ sorted, summary, task }, feature) {
  const points = sorted[feature];
  const found = [];
  for (const [at, gain] of gains(points, summary, task).entries()) {
    const [below, above] = [points[at].x[feature], points[at + 1].x[feature]];
    if (below === above) continue;
    found.push({ feature, threshold: between(below, above), gain, byHand: false });
  }
  return found;
}

/**
 * The first of the items whose score ties with the highest.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 * @param {number} noise a difference too small to count
 * @returns {T | undefined}
 */
function firstBest(items, score, noise) {
  const highest = items.reduce((most, item) => Math.max(most, score(item)), 0);
  return items.find((item) => score(item) >= highest * (1 - TIE) - noise);
}

/**
 * @param {Point[][]} sorted
 * @param {string} path
 * @param {Task} task
 * @returns {Region}
 */
function leaf(sorted, path, task) {
  const summary = summarise(sorted[0], task);
  const features = summary.loss > 0 ? [...sorted.keys()] : [];
  const cuts = features.flatMap((feature) => candidates({ sorted, summary, task }, feature));
  const best = firstBest(cuts, (cut) => cut.gain, 1e-14 * summary.impurity);
  return { path, sorted, task, summary, best, children: [] };
}

/**
 * The tree with no cuts.
 * @param {Point[]} points
 * @param {Task} task
 */
export function plant(points, task) {
  const sorted = points[0].x.map((_, feature) =>
    [...points].sort((a, b) => a.x[feature] - b.x[feature]),
  );
  return leaf(sorted, "", task);
}

/**
 * The two leaves that a cut would make, or none if it leaves one side empty.
 * @param {Region} region
 * @param {Cut} cut
 */
export function halves({ sorted, path, task }, { feature, threshold }) {
  const sides = [true, false].map((left) =>
    sorted.map((points) => points.filter((point) => point.x[feature] <= threshold === left)),
  );
  if (sides.some((side) => side[0].length === 0)) return [];
  return sides.map((side, turn) => leaf(side, path + turn, task));
}

/**
 * Cut a region, in place of any cuts that it had.
 * @param {Region} region
 * @param {Cut} cut
 */
export function divide(region, cut) {
  region.children = halves(region, cut);
  region.cut = region.children.length ? cut : undefined;
}

/**
 * The leaves, from left to right.
 * @param {Region} region
 * @param {Region[]} found
 */
export function leavesOf(region, found = []) {
  if (!region.cut) found.push(region);
  for (const child of region.children) leavesOf(child, found);
  return found;
}

/**
 * Make CART's cuts until the tree has so many, always in the leaf where most is gained.
 * @param {Region} root
 * @param {number} nCuts Infinity grows the tree to the end
 */
export function grow(root, nCuts) {
  const leaves = leavesOf(root);
  while (leaves.length <= nCuts) {
    const open = leaves.filter((region) => region.best);
    const next = firstBest(open, ({ best, summary }) => (best?.gain ?? 0) * summary.n, 0);
    if (!next?.best) break;
    divide(next, next.best);
    leaves.splice(leaves.indexOf(next), 1, ...next.children);
  }
  return root;
}

/** @type {(region: Region) => boolean} */
export const hasOwnCut = ({ cut, children }) => Boolean(cut?.byHand) || children.some(hasOwnCut);

/** @type {(plan: Plan) => number} how many of its cuts the reader has kept */
export const countKept = ({ cut, children }) =>
  children.reduce((sum, child) => sum + countKept(child), cut?.isKept ? 1 : 0);

/**
 * The cuts of a tree, down to where `goesOn` says no.
 * @param {Plan} tree
 * @param {(branch: Plan) => unknown} goesOn
 * @returns {Plan}
 */
export function planOf(tree, goesOn = () => true) {
  if (!goesOn(tree)) return { children: [] };
  return { cut: tree.cut, children: tree.children.map((child) => planOf(child, goesOn)) };
}

/**
 * Make a plan's cuts in a leaf. One that has no points on one side is passed over.
 * @param {Region} region
 * @param {Plan} plan
 * @returns {Region}
 */
export function follow(region, { cut, children }) {
  if (!cut) return region;
  divide(region, cut);
  const [{ x }] = region.sorted[0];
  if (!region.cut) return follow(region, children[x[cut.feature] <= cut.threshold ? 0 : 1]);
  for (const [turn, child] of region.children.entries()) follow(child, children[turn]);
  return region;
}

/**
 * The leaf in which a place lies.
 * @param {Region} region
 * @param {number[]} x
 * @returns {Region}
 */
export function leafAt(region, x) {
  const { cut, children } = region;
  return cut ? leafAt(children[x[cut.feature] <= cut.threshold ? 0 : 1], x) : region;
}

/**
 * The number of errors of a tree, or its sum of squared errors.
 * @param {Region} root
 */
export function lossOf(root) {
  return leavesOf(root).reduce((sum, { summary }) => sum + summary.loss, 0);
}
