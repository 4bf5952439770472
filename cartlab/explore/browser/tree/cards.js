// What each node of a fitted tree says, and how it is marked.

import { widthOf, wrapped } from "../diagram.js";
import { counted } from "../numbers.js";
import { prunedAt } from "./pruning.js";
import { route } from "./route.js";

/** @import { Card } from "../layout.js" */
/** @import { Feature, GivenTree, TreeState } from "./main.js" */
/** @import { Branch, Question } from "./pruning.js" */

const LETTERS = 18; // in one line of a box

/**
 * A rule for a small box. If one side has a single category, the rule names only that one.
 * @param {Question} question
 * @param {Feature} feature
 */
function shortRule(question, { categories, isFlag }) {
  const { rule, sides = [] } = question;
  if (isFlag) return `= ${flagSentLeft(question)}`;
  const single = sides.findIndex((side) => side.length === 1);
  return single < 0 ? rule : `${"=≠"[single]} ${categories?.[sides[single][0]]}`;
}

/** @type {(question: Question) => string} */
export const flagSentLeft = ({ flipped }) => (flipped ? "True" : "False");

/**
 * The training rows of a node, and their classes.
 * @param {Branch} node
 * @param {string[]} classes
 */
export function rowsOf({ n, counts, among }, classes) {
  const each = among ?? counts?.map((count, at) => `${classes[at]}: ${count}`).join(", ");
  return counted(n, "training row") + (each ? ` (${each})` : "");
}

/**
 * The whole tree as cards. What is pruned stays in its place, faded, so that nothing moves.
 * @param {GivenTree} given
 * @param {TreeState} state
 */
export function treeCards({ root, features, classes }, { pruned, alpha, row, isTracing }) {
  const fallen = prunedAt(root, alpha);
  const { turns, leaf } = route(root, pruned, row);
  const onPath = new Set([...turns.map((turn) => turn.node), leaf]);
  const detours = new Set(turns.filter((turn) => turn.rank !== 0).map((turn) => turn.node));

  /**
   * @param {Branch} node
   * @param {string} path the turns from the root
   * @param {boolean} isOwn whether it is in the reader's subtree
   * @param {boolean} isBest whether it is in the best subtree
   * @returns {Card}
   */
  function card(node, path, isOwn, isBest) {
    const marks = [
      !isOwn && "wb-faded",
      (isTracing ? onPath.has(node) : isBest) && "wb-marked",
      isTracing && detours.has(node) && "wb-detour",
    ];
    const attributes = { class: marks.filter(Boolean).join(" ") };
    const size = node.counts ? `[${node.counts.join(", ")}]` : `n = ${node.n}`;
    const lines = [...wrapped(node.prediction, 12), size];
    const title = `predict ${node.prediction}, ${rowsOf(node, classes)}`;
    const asLeaf = { lines, title, attributes, width: widthOf(lines), colour: node.colour };
    if (node.children.length === 0) return { ...asLeaf, children: [] };

    const { feature, rule } = node.questions[0];
    const falls = `α ${node.shownAlpha}`;
    const short = shortRule(node.questions[0], features[feature]);
    const question = [
      ...[features[feature].name, short].flatMap((text) => wrapped(text, LETTERS)),
      falls,
    ];
    const isOpen = !pruned.has(node);
    const full = `${features[feature].name} ${rule}; pruned at ${falls}; as a leaf, ${title}`;
    const control = { role: "button", tabindex: -1, "aria-expanded": isOwn && isOpen };
    const asPruned = [...lines, falls];
    // A box has one height whether it is pruned or not.
    while (asPruned.length < question.length) asPruned.splice(-1, 0, "");
    while (question.length < asPruned.length) question.splice(-1, 0, "");
    return {
      lines: isOpen || !isOwn ? question : asPruned,
      title: full,
      attributes: { ...attributes, ...control, "data-path": path },
      width: widthOf([...question, ...lines]),
      colour: isOpen || !isOwn ? "" : node.colour,
      children: node.children.map((child, turn) =>
        card(child, path + turn, isOwn && isOpen, isBest && !fallen.has(node)),
      ),
    };
  }
  return card(root, "", true, true);
}
