// The state of the plane, and all that a reader can do to it. Nothing here touches the page.

import { clamp } from "../numbers.js";
import {
  candidates,
  countKept,
  follow,
  grow,
  hasOwnCut,
  leavesOf,
  lossOf,
  planOf,
  plant,
} from "./grow.js";

/** @import { Point, Task } from "./criteria.js" */
/** @import { Cut, Region } from "./grow.js" */

/**
 * What Undo brings back.
 * @typedef {object} Version
 * @property {Point[]} points
 * @property {Region} root
 * @property {number} wanted how many cuts to make when the tree grows again; Infinity for all
 */

/** @type {(region: Region) => Region} */
const copied = (region) => ({ ...region, children: region.children.map(copied) });

export class Board {
  /** @type {Version[]} */
  history = [];
  /** @type {Cut | undefined} the cut being tried in the chosen region */
  trial;
  /** @type {Cut | undefined} the reader's own trial, while CART's is shown beside it */
  beaten;
  /** How many kept cuts the last change left with no points on one side, so that they are gone. */
  lost = 0;

  /**
   * @param {Point[]} points
   * @param {Task} task
   */
  constructor(points, task) {
    /** @type {Version} */
    this.now = { points, root: plant(points, task), wanted: 0 };
    this.first = this.now;
    this.chosen = this.now.root;
    /** The loss of CART's own tree with as many cuts. */
    this.rival = this.chosen.summary.loss;
  }

  get nCuts() {
    return leavesOf(this.now.root).length - 1;
  }

  /**
   * @param {Region} region
   * @param {Cut | undefined} trial
   */
  choose(region, trial = region.cut) {
    [this.chosen, this.trial, this.beaten] = [region, trial, undefined];
    this.lost = 0;
  }

  /** @param {string} path */
  at(path) {
    return [...path].reduce((region, turn) => region.children[Number(turn)], this.now.root);
  }

  /**
   * The gain of a cut in the chosen region, or undefined if it leaves one side empty.
   * @param {Cut} cut
   */
  gainOf({ feature, threshold }) {
    const values = this.chosen.sorted[feature].map((point) => point.x[feature]);
    const below = new Set(values.filter((value) => value <= threshold)).size;
    return candidates(this.chosen, feature)[below - 1]?.gain;
  }

  /**
   * Move the trial cut past so many values of a feature. A new trial starts in the middle.
   * @param {number} feature
   * @param {number} steps
   */
  nudge(feature, steps) {
    const cuts = candidates(this.chosen, feature);
    if (cuts.length === 0) return;
    let at = cuts.length >> 1;
    if (this.trial?.feature === feature) {
      const { threshold } = this.trial;
      const passed = cuts.filter((cut) =>
        steps > 0 ? cut.threshold <= threshold : cut.threshold < threshold,
      ).length;
      at = clamp(passed + (steps > 0 ? steps - 1 : steps), 0, cuts.length - 1);
    }
    this.choose(this.chosen, { ...cuts[at], byHand: true });
  }

  /**
   * Turn the cut that is being tried, so that it tests this feature.
   * @param {number} feature
   */
  turn(feature) {
    if (!this.trial || this.trial === this.chosen.cut || this.trial.feature === feature) return;
    this.trial = undefined;
    this.nudge(feature, 0);
  }

  /** Try CART's cut in the chosen region, and remember the reader's for comparison. */
  tryBest() {
    const own = this.trial?.byHand ? this.trial : this.beaten;
    this.choose(this.chosen, this.chosen.best);
    this.beaten = own;
  }

  get canKeep() {
    const { trial, chosen } = this;
    return trial !== undefined && trial !== chosen.cut && this.gainOf(trial) !== undefined;
  }

  /** Add the trial to the tree, and go on to a leaf that is still mixed: a new one if possible. */
  keep() {
    const { trial, chosen } = this;
    if (!trial || !this.canKeep) return;
    this.remember();
    const expected = countKept(chosen) + (chosen.cut?.isKept ? 0 : 1);
    const children = [0, 1].map((turn) =>
      planOf(chosen.children[turn] ?? { children: [] }, countKept),
    );
    follow(chosen, { cut: { ...trial, isKept: true }, children });
    this.now.wanted = this.nCuts;
    const fresh = leavesOf(chosen).sort((a, b) => b.summary.loss - a.summary.loss);
    this.settle([...fresh, ...leavesOf(this.now.root)].find((region) => region.best) ?? fresh[0]);
    this.lost = expected - countKept(chosen);
  }

  /** @param {number} more the number of cuts for CART to add */
  growBy(more) {
    const before = leavesOf(this.now.root);
    this.remember();
    this.now.wanted = this.nCuts + more;
    grow(this.now.root, this.now.wanted);
    this.settle(more === 1 ? before.find((region) => region.cut) : undefined);
  }

  /**
   * Change the points or the criterion. The kept cuts stay, with the cuts above them, and CART
   * makes the others again. Call `remember` first: once for all the steps of a drag.
   * @param {Point[]} points
   */
  regrow(points, wanted = this.now.wanted || Infinity, task = this.now.root.task) {
    const before = this.history[this.history.length - 1].root;
    const root = grow(follow(plant(points, task), planOf(before, countKept)), wanted);
    this.now = { points, root, wanted };
    this.settle();
    this.lost = countKept(before) - countKept(root);
  }

  /** @param {string} criterion */
  setCriterion(criterion) {
    const { chosen, trial } = this;
    this.remember();
    this.regrow(this.now.points, this.now.wanted, { ...chosen.task, criterion });
    // A region below kept cuts is still there, and its trial can be judged by the new criterion.
    const above = [...chosen.path].map((_, depth) => chosen.path.slice(0, depth));
    if (above.every((path) => countKept(this.at(path)))) {
      this.choose(this.at(chosen.path), trial?.byHand ? trial : undefined);
    }
  }

  /** @param {Point[]} points */
  startAgain(points, task = this.now.root.task) {
    this.remember();
    this.now = { points, root: plant(points, task), wanted: 0 };
    this.settle();
  }

  /** The reader's work, in a form that JSON can hold. */
  snapshot() {
    const { points, root, wanted } = this.now;
    const [path, trial] = [this.chosen.path, this.canKeep ? this.trial : undefined];
    return { points, task: root.task, plan: planOf(root), wanted: String(wanted), path, trial };
  }

  /** @param {ReturnType<Board["snapshot"]>} snapshot */
  restore({ points, task, plan, wanted, path, trial }) {
    this.remember();
    this.now = { points, root: follow(plant(points, task), plan), wanted: Number(wanted) };
    this.settle();
    this.choose(this.at(path), trial);
  }

  remember() {
    this.history.push({ ...this.now, root: copied(this.now.root) });
  }

  undo() {
    this.now = this.history.pop() ?? this.now;
    this.settle();
  }

  /** @param {Region} chosen */
  settle(chosen = this.now.root) {
    const { points, root, wanted } = this.now;
    this.choose(chosen);
    const isCarts = wanted === Infinity && !hasOwnCut(root);
    this.rival = lossOf(isCarts ? root : grow(plant(points, root.task), this.nCuts));
  }
}
