// The workbench of cl.explore.counts: four counts, and every metric that follows from them.

import { remembered } from "../memory.js";
import { brief, rounded } from "../numbers.js";
import { button, div, html, mount, press, speaker } from "../page.js";
import { matrixEditor } from "./matrix.js";
import { CELLS, MEANINGS, METRICS, total } from "./metrics.js";
import { atOtherPrevalences } from "./prevalence.js";

/** @import { GivenCounts } from "./matrix.js" */
/** @import { Counts } from "./metrics.js" */

/** @param {string[]} fraction */
function stacked([above, below]) {
  return div("wb-fraction", div("", above), div("", below));
}

/** @param {string[]} fraction */
function inline([above, below]) {
  return above.includes(" ") ? `(${above.replaceAll(" ", "")})/${below}` : `${above} / ${below}`;
}

/** @param {Counts} counts */
function percentPositive(counts) {
  const prevalence = total(["TP", "FN"], counts) / total(CELLS, counts);
  return Number.isNaN(prevalence) ? "undefined" : `${brief(100 * prevalence, 3)}%`;
}

/**
 * @param {HTMLElement} root
 * @param {GivenCounts} given
 */
function buildCounts(root, given) {
  let counts = given.counts;
  let base = counts;
  let stops = [counts];
  let chosen = METRICS.findIndex((metric) => metric.name === "Precision");

  const say = speaker(root);
  const update = () => say(draw());
  const matrix = matrixEditor(given, () => counts, take);
  const slider = html("input", { type: "range", "aria-label": "Prevalence" });
  const [percent, working, note] = [div("wb-percent"), div("wb-working"), div("wb-note")];
  const tiles = METRICS.map((_, at) =>
    button("", () => {
      chosen = at;
      update();
    }),
  );
  const reset = button("Reset", () => {
    startFrom(given.counts);
    matrix.fill();
    update();
  });
  slider.addEventListener("input", () => {
    counts = stops[slider.valueAsNumber];
    matrix.fill();
    update();
  });

  /** @param {Counts} typed */
  function take(typed) {
    if (typed !== counts) startFrom(typed);
    update();
  }

  /**
   * @param {Counts} typed the counts whose error rates the slider keeps
   * @param {number} stop where the slider stands, if not at those counts
   */
  function startFrom(typed, stop = -1) {
    base = typed;
    stops = atOtherPrevalences(base, given.most);
    counts = stops[stop] ?? base;
    slider.max = String(stops.length - 1);
    slider.value = String(stops.indexOf(counts));
    slider.disabled = stops.length === 1;
  }

  /** Update the page, and return what it shows in words. */
  function draw() {
    const results = METRICS.map((metric) => {
      const { value, fraction } = metric.work(counts);
      const unknown = matrix.lacks(metric.below) && { shown: "?", fraction: ["?", "?"] };
      return { ...metric, value, fraction, shown: rounded(value), ...unknown };
    });
    const { name, formula, value, shown, fraction } = results[chosen];
    const fault = matrix.draw(results[chosen]);
    percent.textContent = slider.ariaValueText = fault ? "?" : percentPositive(counts);
    working.replaceChildren(stacked(formula), "=", stacked(fraction), "=", html("b", {}, shown));
    const meaning = Number.isNaN(value) ? "Undefined, since it would divide by 0." : MEANINGS[name];
    note.textContent = fault || `${name}. ${meaning}`;
    note.classList.toggle("wb-fault", Boolean(fault));
    press(tiles, chosen);
    for (const [at, { name, shown, fraction }] of results.entries()) {
      const parts = [html("span", {}, `${name} `), html("small", {}, `${inline(fraction)} `)];
      tiles[at].replaceChildren(...parts, html("b", {}, shown));
    }
    const first = `${name} ${shown}, from ${formula.join(" over ")}`;
    const others = results.filter((each) => each.name !== name && /Type|Precision/.test(each.name));
    const rest = others.map((each) => `${each.name} ${each.shown}`);
    return fault || [first, ...rest].join(". ");
  }

  const caption = div("wb-caption", "Prevalence", html("small", {}, "error rates fixed"));
  const controls = div("wb-prevalence", caption, slider, percent, reset);
  const left = div("wb-stack", matrix.element, controls, div("wb-panel", working, note));
  root.append(div("wb-counts", left, div("wb-metrics", ...tiles)));
  const saved = remembered(root, () => ({ base, stop: stops.indexOf(counts), chosen }));
  startFrom(saved?.base ?? counts, saved?.stop);
  chosen = saved?.chosen ?? chosen;
  matrix.fill();
  draw();
}

mount("counts", buildCounts);
