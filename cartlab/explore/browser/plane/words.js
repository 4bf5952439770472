// The plane in words: the sum behind a cut, the comparison with CART, and the cards of the tree.

import { clipped, widthOf } from "../diagram.js";
import { brief, counted, rounded, TIE } from "../numbers.js";
import { div, html } from "../page.js";
import { difference } from "./criteria.js";
import { halves, hasOwnCut, leavesOf, lossOf } from "./grow.js";
import { marker } from "./map.js";

/** @import { Card } from "../layout.js" */
/** @import { Board } from "./board.js" */
/** @import { Cut, Region } from "./grow.js" */
/** @import { GivenPlane } from "./scales.js" */

/** @type {Record<string, string>} */
export const CRITERIA = { gini: "Gini", entropy: "entropy", error: "error", twoing: "twoing" };

/**
 * A threshold with six digits, or as many more as it takes to part the same points.
 * @type {(region: Region, cut: Cut) => string}
 */
function thresholdText({ sorted }, { feature, threshold }) {
  /** @type {(text: string) => boolean} */
  const same = (text) =>
    sorted[0].every(({ x }) => x[feature] <= threshold === x[feature] <= Number(text));
  return [6, 9, 12, 15].map((digits) => brief(threshold, digits)).find(same) ?? String(threshold);
}

export class Words {
  /**
   * @param {GivenPlane} given
   * @param {Board} board
   */
  constructor(given, board) {
    this.given = given;
    this.board = board;
    this.isRegression = given.classes.length === 0;
    /** @type {(value: number) => string} */
    this.number = this.isRegression ? brief : rounded;
  }

  /**
   * A gain, with no more decimals than the impurities from which it comes.
   * @param {number} gain
   */
  gain(gain) {
    return this.isRegression || gain >= 0.001 ? this.number(gain) : gain.toFixed(3);
  }

  /** @type {(region: Region, cut: Cut) => string} */
  rule(region, cut) {
    return `${clipped(this.given.features[cut.feature], 30)} ≤ ${thresholdText(region, cut)}`;
  }

  /** @type {(name: string[], region?: Region) => HTMLElement} */
  row(name, region) {
    const head = div("wb-head", ...name.map((part) => html("span", {}, `${part} `)));
    if (!region) return div("wb-row", head, div(""), div(""));
    const { counts, n, prediction, impurity } = region.summary;
    const { criterion } = region.task;
    const held = this.isRegression
      ? [`n ${n}, mean ${brief(prediction)} `]
      : counts.flatMap((count, k) => [marker(this.given, k), `${count} `]);
    const measure = criterion === "twoing" ? "Gini" : (CRITERIA[criterion] ?? "MSE");
    return div("wb-row", head, div("", ...held), div("", `${measure} ${this.number(impurity)} `));
  }

  /** The counts and the impurity of the chosen region and of its children, and the gain. */
  working() {
    const { chosen, trial } = this.board;
    const all = this.row(["parent"], chosen);
    const gain = trial && this.board.gainOf(trial);
    if (!trial || gain === undefined) {
      return [all, this.row(["left child"]), this.row(["right child"]), div("wb-sum", "gain = ?")];
    }
    const sides = halves(chosen, trial);
    const [left, right] = sides.map((side) => side.summary);
    const [p, q] = [left, right].map(({ n }) => `${n}/${chosen.summary.n}`);
    const [before, a, b] = [chosen.summary, left, right].map((each) => this.number(each.impurity));
    const apart = difference(left.counts, left.n, right.counts, right.n);
    const terms =
      chosen.task.criterion === "twoing"
        ? `twoing = ¼ × ${p} × ${q} × ${rounded(apart)}²`
        : `gain = ${before} − ${p} × ${a} − ${q} × ${b}`;
    const sign = gain > 0 && Number(this.gain(gain)) === 0 ? " ≈ " : " = ";
    const sum = div("wb-sum", terms, sign, html("b", {}, this.gain(gain)));
    sum.style.setProperty("--wb-width", String(widthOf([sum.textContent ?? ""])));
    const [name, threshold] = [this.given.features[trial.feature], thresholdText(chosen, trial)];
    const rows = sides.map((side, turn) => this.row([name, `${"≤>"[turn]} ${threshold}`], side));
    return [all, ...rows, sum];
  }

  /** What there is to say about the cut being tried; empty if nothing. */
  verdict() {
    const { chosen, trial, beaten } = this.board;
    const { best, summary } = chosen;
    if (!best) {
      return summary.loss
        ? "These points lie in one place. No cut can part them."
        : "This region is pure. No cut can gain anything.";
    }
    if (!trial) return "";
    if (this.board.gainOf(trial) === undefined) return "This cut has no points on one side.";
    if (trial !== best) return "";
    const own = beaten && this.board.gainOf(beaten);
    const rule = this.rule(chosen, best);
    if (own === undefined) return `CART's best cut here is ${rule}.`;
    if (own >= best.gain * (1 - TIE)) return `Now showing CART's ${rule}. Yours gains as much.`;
    const [yours, less] = [own, best.gain - own].map((gain) => this.gain(gain));
    const amount = Number(less) === 0 ? "slightly" : less;
    return `Now showing CART's ${rule}. Yours (dotted) gains ${yours}, which is ${amount} less.`;
  }

  /** What to say when the trial is kept. */
  kept() {
    const { chosen, trial } = this.board;
    if (!trial) return "";
    return `Kept ${this.rule(chosen, trial)}, which gains ${this.gain(this.board.gainOf(trial) ?? 0)}.`;
  }

  /** What to say if a change has cost the reader some cuts; otherwise empty. */
  lost() {
    const { lost } = this.board;
    if (lost === 0) return "";
    return `Removed ${counted(lost, "cut")} of yours that had no points on one side. You can undo this.`;
  }

  /** How good the tree is on these points, beside CART's with as many cuts. */
  score() {
    const { now, nCuts, rival } = this.board;
    const [loss, n] = [lossOf(now.root), now.points.length];
    /** @type {(loss: number) => string} */
    const text = (loss) => (this.isRegression ? `MSE ${brief(loss / n)}` : counted(loss, "error"));
    const own = `${counted(nCuts, "cut")}: ${text(loss)}`;
    if (loss < rival * (1 - TIE)) return `${own}. CART: ${text(rival)}. You win.`;
    const isCarts = !hasOwnCut(now.root) && loss <= rival * (1 + TIE);
    return isCarts ? `${own} on ${counted(n, "point")}.` : `${own}. CART: ${text(rival)}.`;
  }

  /**
   * The tree as cards, with the branches below `levels` folded.
   * @param {Region} region
   * @param {number} levels
   * @param {(y: number) => number} shade
   * @param {boolean} isTall whether a rule takes two lines, which makes the tree narrower
   * @returns {Card}
   */
  card(region, levels, shade, isTall) {
    const { cut, summary, path } = region;
    const { classes, colours, features } = this.given;
    const title = cut
      ? this.rule(region, cut)
      : (classes[summary.prediction] ?? brief(summary.prediction));
    const size = this.isRegression ? `n = ${summary.n}` : summary.counts.join(" | ");
    let lines = [clipped(title, 10), size];
    if (cut) {
      const parts = [clipped(features[cut.feature], 16), `≤ ${thresholdText(region, cut)}`];
      lines = isTall ? parts : [parts.join(" ")];
      if (levels === 0) lines = [`${leavesOf(region).length}`, "leaves"];
    }
    const shown = levels ? region.children : [];
    const isFolded = cut && !levels;
    const chosen = this.board.chosen.path;
    const isChosen = isFolded ? chosen.startsWith(path) : chosen === path;
    const marks = [isChosen && "wb-chosen", isFolded && "wb-folded"];
    const control = isFolded && {
      role: "button",
      tabindex: 0,
      "aria-label": `Open ${lines.join(" ")}`,
    };
    return {
      lines,
      title,
      width: widthOf(lines),
      colour: cut ? "" : colours[shade(summary.prediction)],
      attributes: { class: marks.filter(Boolean).join(" "), "data-path": path, ...control },
      children: shown.map((child) => this.card(child, levels - 1, shade, isTall)),
    };
  }
}
