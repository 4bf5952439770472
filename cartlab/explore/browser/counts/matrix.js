// The confusion matrix, with a field for each count.

import { clamp, readNumber, whole } from "../numbers.js";
import { button, div, field, html, onKeys } from "../page.js";
import { CELLS, total } from "./metrics.js";

/** @import { Cell, Counts, Metric } from "./metrics.js" */

/**
 * @typedef {object} GivenCounts
 * @property {Counts} counts
 * @property {[string, string]} labels the positive class first
 * @property {Record<Cell, string>} colours
 * @property {number} most the limit on a count
 */

const NAMES = {
  TP: "true positives",
  FN: "false negatives",
  FP: "false positives",
  TN: "true negatives",
};

/**
 * The count that was typed, or else what is wrong with it.
 * @param {string} typed
 * @param {number} most
 */
function readCount(typed, most) {
  const count = readNumber(typed, true);
  if (typed.trim() === "") return "is empty";
  if (count < 0) return "cannot be negative";
  if (!Number.isInteger(count)) return "must be a whole number, in digits";
  return count > most ? `can be at most ${whole(most)}` : Math.abs(count);
}

/**
 * @param {Cell} cell
 * @param {GivenCounts} given
 * @param {() => Counts} counts those in use
 * @param {(counts: Counts) => void} changed is given the same counts again if the text is no count
 */
function cellEditor(cell, { colours, most }, counts, changed) {
  const input = field({ inputmode: "numeric", "aria-label": `${cell}, ${NAMES[cell]}` });
  const role = div("wb-role");

  function take() {
    const read = readCount(input.value, most);
    changed(typeof read === "number" ? { ...counts(), [cell]: read } : counts());
  }
  /** @param {number} by */
  function step(by) {
    input.value = String(clamp(counts()[cell] + by, 0, most));
    take();
  }
  /** @param {Metric} metric */
  function draw({ above, below }) {
    const parts = [above.includes(cell) && "numerator", below.includes(cell) && "denominator"];
    const read = readCount(input.value, most);
    element.dataset.part = parts.find(Boolean) || "";
    role.textContent = parts.filter(Boolean).join(", ");
    input.ariaInvalid = String(typeof read === "string");
    element.style.setProperty("--wb-digits", String(input.value.length || 1));
    element.classList.toggle("wb-long", input.value.length > 6);
    return (
      typeof read === "string" && `${cell} ${read}. Type a count, such as ${whole(counts()[cell])}.`
    );
  }
  input.addEventListener("input", take);
  onKeys(input, /^Arrow(Up|Down)/, ({ key }) => step(key === "ArrowUp" ? 1 : -1));
  const less = button("−", () => step(-1), { "aria-label": `One ${cell} fewer` });
  const more = button("+", () => step(1), { "aria-label": `One ${cell} more` });
  const name = div("wb-name", html("b", {}, cell), ` ${NAMES[cell]}`);
  const element = div("wb-cell", name, div("wb-stepper", less, div("wb-count", input), more), role);
  element.style.setProperty("--wb-colour", colours[cell]);
  const isUnread = () => typeof readCount(input.value, most) === "string";
  return { cell, element, input, draw, isUnread };
}

/**
 * @param {GivenCounts} given
 * @param {() => Counts} counts
 * @param {(counts: Counts) => void} changed
 */
export function matrixEditor(given, counts, changed) {
  const editors = CELLS.map((cell) => cellEditor(cell, given, counts, changed));
  const [TP, FN, FP, TN] = editors.map((editor) => editor.element);
  /** @type {Cell[][]} */
  const sums = [["TP", "FN"], ["FP", "TN"], ["TP", "FP"], ["FN", "TN"], CELLS];
  const totals = sums.map(() => div("wb-total"));
  const tops = given.labels.map((label) => div("wb-top", `predicted ${label}`));
  const sides = given.labels.map((label) => div("wb-side", html("span", {}, "actually"), label));
  const rows = [
    [div(""), ...tops, div("wb-total", "total")],
    [sides[0], TP, FN, totals[0]],
    [sides[1], FP, TN, totals[1]],
    [div(""), ...totals.slice(2)],
  ];
  /** @type {(cells: Cell[]) => boolean} whether the text in one of these cells is no count */
  const lacks = (cells) => editors.some(({ cell, isUnread }) => cells.includes(cell) && isUnread());
  return {
    element: div("wb-matrix", ...rows.flat()),
    lacks,
    fill() {
      for (const { cell, input } of editors) input.value = String(counts()[cell]);
    },
    /** @type {(metric: Metric) => string} lights its cells, and says what is wrong with a count */
    draw(metric) {
      for (const [at, sum] of sums.entries()) {
        const groups = lacks(sum) ? ["?"] : whole(total(sum, counts())).split(/(?<=,)/);
        totals[at].replaceChildren(...groups.flatMap((group) => [group, html("wbr")]));
      }
      return editors.map((editor) => editor.draw(metric)).find(Boolean) || "";
    },
  };
}
