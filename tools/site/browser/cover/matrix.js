// The confusion matrix, with a mark for each patient. A mark that the cut passes changes its cell.

import { div, html, svg } from "../../../../cartlab/explore/browser/page.js";
import { SHAPES } from "../../../../cartlab/explore/browser/plane/map.js";

/** @import { Point } from "../../../../cartlab/explore/browser/plane/criteria.js" */
/** @import { GivenPlane } from "../../../../cartlab/explore/browser/plane/scales.js" */
/** @typedef {"TP" | "FN" | "FP" | "TN"} Outcome */

export const WORDS = {
  TP: "cancer found",
  FN: "cancer missed",
  FP: "false alarm",
  TN: "no cancer, no\u00a0alarm",
};
const OUTCOMES = /** @type {Outcome[]} */ (Object.keys(WORDS));

/** @type {(point: Point, threshold: number) => Outcome} */
export const outcomeOf = ({ x, y }, threshold) =>
  OUTCOMES[(y ? 0 : 2) + (x[0] > threshold ? 0 : 1)];

/**
 * The places of up to so many marks in a tray, from its bottom row up, as far apart as they can be.
 * @param {HTMLElement} tray
 * @param {number} most
 */
function slotsIn({ offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height }, most) {
  let across = Math.max(1, Math.floor(width / 11));
  while (across < most && (Math.ceil(most / across) * width) / across > height) across += 1;
  const pitch = width / across;
  return Array.from({ length: most }, (_, at) => {
    const x = offsetLeft + ((at % across) + 0.5) * pitch;
    const y = offsetTop + height - (Math.floor(at / across) + 0.5) * pitch;
    return `translate(${x}px, ${y}px) scale(${pitch / 9.5})`;
  });
}

/**
 * @param {Point[]} points
 * @param {GivenPlane} given
 */
export function outcomeMatrix(points, { classes }) {
  const cells = OUTCOMES.map((outcome) => {
    const [count, tray] = [html("b"), div("wb-tray")];
    const element = div(
      `wb-outcome wb-${outcome}`,
      div("wb-words", count, ` ${WORDS[outcome]}`),
      tray,
    );
    return { count, tray, element };
  });
  const rows = [1, 0].map((y) =>
    points
      .filter((point) => point.y === y)
      .sort((a, b) => a.x[0] - b.x[0])
      .map((point) => ({ point, mark: svg("path", { d: `M0 0${SHAPES[y]}` }) })),
  );
  const marks = svg("svg", { "aria-hidden": true }, ...rows.flat().map(({ mark }) => mark));
  const [TP, FN, FP, TN] = cells.map((cell) => cell.element);
  const says = [1, 0].map((k) =>
    div("wb-column", html("span", {}, "tree says "), `“${classes[k]}”`),
  );
  const has = [1, 0].map((k) => div("wb-truth", `has ${classes[k]}`));
  /** @type {string[][]} */
  let slots = [];
  return {
    element: div("wb-outcomes", div(""), ...says, has[0], TP, FN, has[1], FP, TN, marks),
    resize() {
      const most = Math.max(...rows.map((row) => row.length));
      slots = cells.map(({ tray }) => slotsIn(tray, most));
    },
    /** @param {number} threshold */
    draw(threshold) {
      const counts = { TP: 0, FN: 0, FP: 0, TN: 0 };
      for (const row of rows) {
        for (const [rank, { point, mark }] of row.entries()) {
          const outcome = outcomeOf(point, threshold);
          // Each cell fills from the far end of the axis, so only the marks that change cells move.
          const slot = point.x[0] > threshold ? row.length - 1 - rank : rank;
          mark.style.transform = slots[OUTCOMES.indexOf(outcome)][slot];
          mark.setAttribute("class", `wb-dot wb-${outcome}`);
          counts[outcome] += 1;
        }
      }
      for (const [at, { count }] of cells.entries())
        count.textContent = String(counts[OUTCOMES[at]]);
      return counts;
    },
  };
}
