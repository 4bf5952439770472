// The table of strengths, the path so far, and the verdict on the last cut.

import { counted, TIE } from "../numbers.js";
import { html } from "../page.js";
import { sizeOf, stepsOf, survey } from "./strengths.js";

/** @import { Link, Row } from "./strengths.js" */

const HEADS = ["Node", "Mistakes as a leaf", "Mistakes as a branch", "Extra leaves", "Strength"];

/** @type {(strength: number) => string} */
const strengthText = (strength) => String(Number(strength.toFixed(2)));

/** @type {(row: Row) => string[]} */
const figuresOf = (row) => [
  ...[row.asLeaf, row.asBranch, row.extra].map(String),
  strengthText(row.strength),
];

/** @type {(role: string, ...children: (Node | string)[]) => HTMLElement} */
const part = (role, ...children) => html("div", { role }, ...children);

/**
 * The rows of the table. A number that has changed is marked, beside its old value.
 * @param {Row[]} rows
 * @param {Row[]} before
 */
export function strengthRows(rows, before) {
  const lines = rows.map((row) => {
    const old = figuresOf(before.find(({ letter }) => letter === row.letter) ?? row);
    const cells = figuresOf(row).map((now, at) =>
      now === old[at]
        ? part("cell", now)
        : part("cell", html("s", {}, old[at]), " ", html("mark", {}, now)),
    );
    return html(
      "div",
      { role: "row", "data-letter": row.letter },
      part("rowheader", row.letter),
      ...cells,
    );
  });
  return [part("row", ...HEADS.map((head) => part("columnheader", head))), ...lines];
}

/**
 * The rows of the path: the whole tree, and then the subtree after each cut.
 * @param {Link} root
 * @param {string[]} cuts
 */
export function pathRows(root, cuts) {
  const { leaves, mistakes } = survey(root, []);
  const columns = stepsOf(root, cuts).map((step) => {
    const sign = html(
      "span",
      { class: step.isWeakest ? "wb-yes" : "wb-no", role: "img" },
      step.isWeakest ? "✓" : "✗",
    );
    sign.ariaLabel = step.isWeakest ? "the weakest link" : "not the weakest link";
    return [
      html("span", {}, `${step.letter} `, sign),
      `${step.leaves}`,
      `${step.mistakes}`,
      step.alpha,
    ];
  });
  columns.unshift(["none", `${leaves}`, `${mistakes}`, "0"]);
  return ["Pruned", "Leaves", "Mistakes", "Alpha"].map((head, at) =>
    part("row", part("rowheader", head), ...columns.map((column) => part("cell", column[at]))),
  );
}

/**
 * What to say about the last cut: a headline, the rest, and whether the cut was right.
 * @param {Link} root
 * @param {string[]} cuts
 * @returns {[string, string, string]}
 */
export function verdictOn(root, cuts) {
  const steps = stepsOf(root, cuts);
  const last = steps.at(-1);
  if (root.children.length === 0)
    return ["This tree is one leaf.", "There is nothing to prune.", ""];
  if (!last)
    return ["Which node is the weakest link?", "Press it in the tree, to make it a leaf.", ""];
  const [{ letter, weakest, alpha }, strength] = [last, strengthText(last.strength)];
  if (!last.isWeakest) {
    const weaker = `${weakest.letter} had only ${strengthText(weakest.strength)}`;
    return [
      `${letter} was not the weakest link.`,
      `Its strength was ${strength}, and ${weaker}.`,
      "wb-no",
    ];
  }
  const wrong = steps.filter((step) => !step.isWeakest).length;
  let next = "Which is next?";
  if (wrong) next = `But ${counted(wrong, "earlier node was", "earlier nodes were")} not.`;
  else if (last.leaves === 1) next = "That was the last.";
  const isExact = Math.abs(Number(strength) / sizeOf(root) - Number(alpha)) <= TIE * Number(alpha);
  const sum = `Alpha = ${strength} / ${sizeOf(root)} ${isExact ? "=" : "≈"} ${alpha}.`;
  return [`Yes, ${letter} was the weakest link.`, wrong ? next : `${sum} ${next}`, "wb-yes"];
}
