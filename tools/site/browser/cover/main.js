// The welcome page's cover: drag one cut, and a tree and its confusion matrix change.

import { clamp } from "../../../../cartlab/explore/browser/numbers.js";
import {
  div,
  html,
  mount,
  onKeys,
  pointerIn,
  svg,
} from "../../../../cartlab/explore/browser/page.js";
import { marker, PlaneMap, SHAPES } from "../../../../cartlab/explore/browser/plane/map.js";
import { outcomeMatrix, outcomeOf, WORDS } from "./matrix.js";
import { stumpAbove } from "./stump.js";

/** @import { GivenPlane } from "../../../../cartlab/explore/browser/plane/scales.js" */
/** @import { Outcome } from "./matrix.js" */

/**
 * Class 1 is cancer, and the tree says so above the threshold.
 * @typedef {GivenPlane & {threshold: number, outcomes: Record<Outcome, string>}} GivenCover
 */

const HANDLE_TEXTURE = 35; // No patient is near this height, so the handle hides nobody.
const HANDLE = { x: -44, y: -16, width: 88, height: 32, rx: 16 };
/** @type {Record<string, number>} how far each key moves the cut */
const STEPS = { ArrowLeft: -0.1, ArrowDown: -0.1, ArrowRight: 0.1, ArrowUp: 0.1 };
Object.assign(STEPS, { PageDown: -1, PageUp: 1, Home: -Infinity, End: Infinity });

function handle() {
  const arrows = svg("path", { d: "M-36 0l8 -6v12zM36 0l-8 -6v12z" });
  return svg(
    "g",
    { class: "wb-handle" },
    svg("rect", HANDLE),
    arrows,
    svg("text", { y: 5 }, "Drag"),
  );
}

/**
 * @param {PlaneMap} map
 * @param {() => number} now the threshold
 * @param {(threshold: number) => void} move
 */
function listenToCut({ picture, axes: [across, up] }, now, move) {
  let [before, grip] = [0, 0];
  /** @param {PointerEvent} event */
  function follow(event) {
    if (picture.hasPointerCapture(event.pointerId))
      move(across.value(pointerIn(picture, event)[0] - grip));
  }
  picture.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    const [x, y] = pointerIn(picture, event);
    const offset = x - across.pixel(now());
    const isLevel = Math.abs(y - up.pixel(HANDLE_TEXTURE)) < HANDLE.height;
    const isOnHandle = isLevel && Math.abs(offset) < HANDLE.width / 2;
    [before, grip] = [now(), isOnHandle ? offset : 0];
    if (event.pointerType !== "touch") follow(event); // A finger may be about to scroll the page.
  });
  picture.addEventListener("pointermove", follow);
  picture.addEventListener("pointerup", follow);
  picture.addEventListener("pointercancel", () => move(before));
  onKeys(picture, /^(Arrow|Page|Home|End)/, ({ key, shiftKey }) =>
    move(now() + STEPS[key] * (shiftKey ? 10 : 1)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {GivenCover} given
 */
function buildCover(root, given) {
  const map = new PlaneMap(given);
  const [across, up] = map.axes;
  const points = given.X.map((x, row) => ({ x, y: given.y[row] }));
  const radii = given.X.map(([radius]) => radius);
  const [least, most] = [Math.floor(Math.min(...radii)), Math.ceil(Math.max(...radii))];
  const [stump, matrix, grip] = [stumpAbove(map), outcomeMatrix(points, given), handle()];
  let { threshold } = given;

  function draw() {
    const sides = [
      [across.low, threshold],
      [threshold, across.high],
    ];
    const regions = sides.map((side, k) => {
      const d = map.rectangle([side, [up.low, up.high]]);
      return svg("path", { d, class: "wb-side-of-cut", fill: given.colours[k] });
    });
    // The mistakes come last, so that nothing hides them.
    const dots = /** @type {Outcome[]} */ (["TN", "TP", "FP", "FN"]).map((outcome) => {
      const own = points.filter((point) => outcomeOf(point, threshold) === outcome);
      const d = own.map(({ x, y }) => `M${map.pixels(x)}${SHAPES[y]}`).join("");
      return svg("path", { d, class: `wb-dot wb-${outcome}` });
    });
    const [x, width] = [across.pixel(threshold), map.picture.clientWidth];
    const line = svg("path", { d: `M${x} ${up.ends[0]}V${up.ends[1]}`, class: "wb-the-cut" });
    map.marks.replaceChildren(...regions, line, ...dots);
    grip.setAttribute(
      "transform",
      `translate(${clamp(x, 44, width - 44)} ${up.pixel(HANDLE_TEXTURE)})`,
    );

    const counts = matrix.draw(threshold);
    stump.draw(threshold, [counts.FN + counts.TN, counts.TP + counts.FP]);
    const told = Object.entries(counts).map(
      ([cell, n]) => `${WORDS[/** @type {Outcome} */ (cell)]}: ${n}`,
    );
    map.picture.ariaValueNow = String(threshold);
    map.picture.ariaValueText = `${threshold}. ${told.join(". ")}`;
  }

  listenToCut(
    map,
    () => threshold,
    (value) => {
      threshold = Math.round(10 * clamp(value, least, most)) / 10;
      root.classList.add("wb-touched");
      draw();
    },
  );
  const slider = { role: "slider", tabindex: 0, "aria-label": "The cut on the radius" };
  for (const [name, value] of Object.entries({
    ...slider,
    "aria-valuemin": least,
    "aria-valuemax": most,
  })) {
    map.picture.setAttribute(name, String(value));
  }
  map.picture.append(grip);
  for (const [cell, colour] of Object.entries(given.outcomes))
    root.style.setProperty(`--wb-${cell}`, colour);
  const key = [1, 0].map((k) => html("span", {}, marker(given, k), given.classes[k]));
  const prompt = div(
    "wb-prompt",
    html("b", {}, "Drag the line."),
    ` ${points.length} patients:`,
    ...key,
  );
  root.append(
    div("wb-cover", prompt, div("wb-cut-plane", stump.picture, map.picture), matrix.element),
  );

  function fit() {
    map.resize();
    matrix.resize();
    draw();
  }
  fit();
  new ResizeObserver(fit).observe(root);
}

mount("cover", buildCover);
