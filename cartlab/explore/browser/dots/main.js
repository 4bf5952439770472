// The workbench of cl.explore.dots: a threshold, the cases on each side of it, and four metrics.

import { CELLS, METRICS } from "../counts/metrics.js";
import { clipped } from "../diagram.js";
import { remembered } from "../memory.js";
import { rounded } from "../numbers.js";
import { button, div, html, mount, press, speaker } from "../page.js";
import { CORNERS, DECISIONS, strip } from "./strip.js";

/** @import { Cell, Counts } from "../counts/metrics.js" */
/** @import { Pile } from "./swarm.js" */

/**
 * @typedef {object} GivenDots
 * @property {Pile[]} piles
 * @property {{at: number, text: string, flagged: number}[]} stops rising, with the piles flagged
 * @property {number} start the first stop
 * @property {{at: number, text: string}[]} ticks
 * @property {boolean} isWhole whether the scores are a few whole numbers
 * @property {string} axis
 * @property {[string, string]} labels the positive class first
 * @property {Record<Cell, string>} colours
 */

/** @typedef {{stop: number, counts: Counts, partOf: (cell: Cell) => string}} View */

const TERMS = {
  TP: "true positive",
  FN: "false negative",
  FP: "false positive",
  TN: "true negative",
};

/**
 * Each metric's question, numerator and denominator, in words that need no definition.
 * @param {string[]} labels
 * @returns {Record<string, string[]>}
 */
function wordings([yes, no]) {
  return {
    Accuracy: ["Of all cases, how many are decided correctly?", "correct", "in all"],
    Recall: [`Of the ${yes} cases, how many are flagged?`, `${yes}, flagged`, `${yes} in all`],
    Specificity: [
      `Of the ${no} cases, how many are not flagged?`,
      `${no}, not flagged`,
      `${no} in all`,
    ],
    Precision: [`Of the flagged cases, how many are ${yes}?`, `${yes}, flagged`, "flagged in all"],
  };
}

/**
 * The confusion matrix when the first piles are flagged.
 * @param {Pile[]} piles
 * @param {number} flagged
 */
function countsOf(piles, flagged) {
  const counts = { TP: 0, FN: 0, FP: 0, TN: 0 };
  for (const [at, { sizes }] of piles.entries())
    for (const row of [0, 1]) counts[CORNERS[row][Number(at >= flagged)]] += sizes[row];
  return counts;
}

/** @param {string[]} labels */
function outcomes(labels) {
  const cells = CORNERS.flatMap((pair, row) =>
    pair.map((cell, side) => {
      const [count, words] = [html("b"), `${clipped(labels[row], 20)}, ${DECISIONS[side]}`];
      const term = html("small", {}, html("strong", {}, cell), ` ${TERMS[cell]}`);
      const plain = html("span", { title: labels[row] }, words);
      const element = html("div", { class: "wb-outcome", "data-cell": cell }, count, plain, term);
      return { cell, count, element };
    }),
  );
  return {
    element: div("wb-outcomes", ...cells.map((each) => each.element)),
    /** @param {View} view */
    draw({ counts, partOf }) {
      for (const { cell, count, element } of cells) {
        count.textContent = String(counts[cell]);
        element.dataset.part = partOf(cell);
      }
    },
  };
}

/**
 * The dots of these cells, in a row.
 * @param {Cell[]} cells
 * @param {View} view
 */
function beads(cells, { counts, partOf }) {
  /** @type {(cell: Cell) => HTMLElement} */
  const bead = (cell) => html("span", { "data-cell": cell, "data-part": partOf(cell) });
  const all = cells.flatMap((cell) => Array.from({ length: counts[cell] }, () => bead(cell)));
  return div("wb-beads", ...all);
}

/**
 * @param {HTMLElement} root
 * @param {GivenDots} given
 */
function buildDots(root, given) {
  const words = wordings(given.labels.map((label) => clipped(label, 20)));
  const metrics = METRICS.filter((metric) => metric.name in words);
  const state = { stop: given.start, chosen: 0 };
  Object.assign(
    state,
    remembered(root, () => state),
  );

  /** @returns {View} */
  function view() {
    const { above, below } = metrics[state.chosen];
    return {
      stop: state.stop,
      counts: countsOf(given.piles, given.stops[state.stop].flagged),
      partOf: (cell) =>
        above.includes(cell) ? "numerator" : below.includes(cell) ? "denominator" : "",
    };
  }

  const say = speaker(root);
  const picture = strip(given, view, (stop) => change({ stop }));
  const matrix = outcomes(given.labels);
  const values = metrics.map(() => html("b"));
  const choices = metrics.map(({ name }, chosen) => {
    const choice = button(`${name} `, () => change({ chosen }));
    choice.append(values[chosen]);
    return choice;
  });
  const [question, working] = [div("wb-question"), div("wb-ratio")];

  /** @param {Partial<typeof state>} news */
  function change(news) {
    Object.assign(state, news);
    bench.classList.remove("wb-untouched");
    say(draw());
  }

  /** Update the page, and return the chosen metric in words. */
  function draw() {
    const now = view();
    picture.draw();
    matrix.draw(now);
    press(choices, state.chosen);
    for (const [at, metric] of metrics.entries())
      values[at].textContent = rounded(metric.work(now.counts).value);
    const { name, above, below, work } = metrics[state.chosen];
    const [{ value, fraction }, [asked, ...parts]] = [work(now.counts), words[name]];
    const [top, bottom] = parts.map((part, at) =>
      div("wb-term", html("b", {}, fraction[at]), ` ${part}`),
    );
    question.textContent = asked;
    working.replaceChildren(
      div("wb-above", beads(above, now), top),
      div("wb-under", bottom, beads([...new Set([...above, ...below])], now)),
      div(Number.isNaN(value) ? "wb-result wb-undefined" : "wb-result", `= ${rounded(value)}`),
    );
    return `${name}: ${top.textContent}, over ${bottom.textContent}, is ${rounded(value)}.`;
  }

  const metric = div(
    "wb-metric",
    div("wb-choices", ...choices),
    div("wb-panel", question, working),
  );
  const bench = div("wb-dots wb-untouched", picture.element, matrix.element, metric);
  for (const cell of CELLS) bench.style.setProperty(`--wb-${cell}`, given.colours[cell]);
  const size = given.piles.reduce((sum, { sizes }) => sum + sizes[0] + sizes[1], 0);
  bench.style.setProperty("--wb-cases", String(size));
  root.append(bench);
  draw();
}

mount("dots", buildDots);
