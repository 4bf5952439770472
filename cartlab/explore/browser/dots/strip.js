// The picture: a row of dots for each class, and the threshold that is dragged through them.

import { clipped, widthOf } from "../diagram.js";
import { clamp } from "../numbers.js";
import { html, onKeys, pointerIn, svg } from "../page.js";
import { swarm } from "./swarm.js";

/** @import { Cell } from "../counts/metrics.js" */
/** @import { GivenDots, View } from "./main.js" */

/** @type {Cell[][]} by row, and then flagged or not */
export const CORNERS = [
  ["TP", "FN"],
  ["FP", "TN"],
];

export const DECISIONS = ["flagged", "not flagged"];

// In the picture's own units, of which 13 are one em.
const [SIDE, HEAD, AXIS, FOOT] = [22, 32, 20, 19];

/** @type {(element: SVGElement, x: number) => void} */
function slide(element, x) {
  element.style.transform = `translateX(${x}px)`;
}

/**
 * The numbers of the axis, without those that would touch.
 * @param {GivenDots["ticks"]} ticks
 * @param {(at: number) => number} placeOf
 * @param {number} y
 */
function axisNumbers(ticks, placeOf, y) {
  const room = widthOf(ticks.map((tick) => tick.text)) - 4;
  let last = Infinity;
  return ticks.flatMap(({ at, text }) => {
    const x = placeOf(at);
    if (last - x < room) return [];
    last = x;
    const element = svg("text", { x, y, class: "wb-tick" }, text);
    return { x, half: widthOf([text]) / 2 - 3, element };
  });
}

/**
 * Draw the picture for one size. Return the places of the stops, and a function that updates it.
 * @param {SVGSVGElement} picture
 * @param {GivenDots} given
 * @param {number} outer its width
 * @param {number} height
 */
function paint(picture, { piles, stops, ticks, labels, axis, isWhole }, outer, height) {
  const [width, band] = [outer - SIDE, (height - HEAD - AXIS - FOOT) / 2];
  const [middle, tops] = [HEAD + band + AXIS / 2, [HEAD, HEAD + band + AXIS]];
  const { dots, pitch, placeOf, lineAt } = swarm(piles, width, band - 20, isWhole);
  const places = stops.map(lineAt);

  const corners = CORNERS.flatMap((cells, row) =>
    cells.map((cell, side) => ({
      cell,
      side,
      area: svg("rect", {
        y: tops[row],
        width: 1,
        height: band,
        class: "wb-area",
        "data-cell": cell,
      }),
      name: svg("text", {
        x: side ? width - 7 : 7,
        y: row ? tops[1] + band - 6 : HEAD + 14,
        class: side ? "wb-corner wb-last" : "wb-corner wb-first",
      }),
    })),
  );
  const circles = dots.map(({ pile, row, x, rise }) => {
    const cy = middle + (row ? 1 : -1) * (AXIS / 2 + 2 + pitch / 2 + rise);
    const title = svg("title", {}, `${labels[row]}, ${axis}: ${piles[pile].score}`);
    return svg("circle", { cx: x, cy, r: pitch * 0.39 }, title);
  });
  const rows = labels.map((label, row) => {
    const size = dots.filter((dot) => dot.row === row).length;
    const transform = `translate(-8 ${tops[row] + band / 2}) rotate(-90)`;
    const words = `${size} ${clipped(label, Math.floor(band / 8) - 2)}`;
    return svg("text", { transform, class: "wb-class" }, svg("title", {}, label), words);
  });
  const numbers = axisNumbers(ticks, placeOf, middle + 4);
  const reach = 0.62 * widthOf(stops.map((stop) => `threshold ${stop.text}`)) + 17;
  const line = svg("path", { d: `M0 ${HEAD - 8}V${height - FOOT}`, class: "wb-line wb-slides" });
  const value = svg("text", { y: 18 });
  const arrows = `M${7 - reach} 14l6 -5v10zM${reach - 7} 14l-6 -5v10z`;
  const pill = svg("rect", { x: -reach, y: 1, width: 2 * reach, height: 26, rx: 13 });
  const knob = svg("g", { class: "wb-knob" }, pill, svg("path", { d: arrows }), value);
  const handle = svg("g", { class: "wb-slides" }, knob);
  const foot = [
    svg("text", { y: height - 4, class: "wb-first wb-tick" }, "← higher"),
    svg("text", { x: width / 2, y: height - 4 }, clipped(axis, Math.floor((width - 120) / 7))),
    svg("text", { x: width, y: height - 4, class: "wb-last wb-tick" }, "lower →"),
  ];
  picture.setAttribute("viewBox", `${-SIDE} 0 ${outer} ${height}`);
  picture.style.setProperty("--wb-pitch", `${pitch}px`);
  picture.replaceChildren(
    ...corners.flatMap(({ area, name }) => [area, name]),
    ...[...rows, ...foot, line, ...numbers.map((each) => each.element), ...circles, handle],
  );

  /** @param {View} view */
  function update({ stop, counts, partOf }) {
    const x = places[stop];
    for (const { cell, side, area, name } of corners) {
      const room = side ? width - x : x;
      area.style.transform = `translateX(${side ? x : 0}px) scaleX(${room})`;
      area.dataset.part = partOf(cell);
      const said = [`${counts[cell]} ${DECISIONS[side]}`, `${counts[cell]}`];
      name.textContent = said.find((words) => 1.05 * widthOf([words]) < room) ?? "";
    }
    for (const [at, { pile, row }] of dots.entries()) {
      const cell = CORNERS[row][Number(pile >= stops[stop].flagged)];
      Object.assign(circles[at].dataset, { cell, part: partOf(cell) });
    }
    for (const each of numbers)
      each.element.style.opacity = Math.abs(each.x - x) < each.half ? "0" : "";
    const centre = clamp(x, reach - 12, width - reach + 2);
    slide(line, x);
    slide(handle, centre);
    value.textContent = `threshold ${stops[stop].text}`;
  }
  return { places, update };
}

/**
 * The stop to which a key leads. An arrow moves the line its own way, past at least one dot.
 * @param {GivenDots} given
 * @param {number} stop
 * @param {string} key
 */
function stopAfter({ stops, isWhole }, stop, key) {
  if (key === "Home" || key === "End") return key === "Home" ? 0 : stops.length - 1;
  const step = /Left|Up/.test(key) ? 1 : -1;
  let next = stop + step;
  while (!isWhole && stops[next]?.flagged === stops[stop].flagged) next += step;
  return clamp(next, 0, stops.length - 1);
}

/**
 * @param {GivenDots} given
 * @param {() => View} view
 * @param {(stop: number) => void} moved
 */
export function strip(given, view, moved) {
  const picture = svg("svg", { "aria-hidden": true });
  const element = html("div", { class: "wb-strip", role: "slider", tabindex: 0 }, picture);
  element.ariaLabel = `Threshold on ${given.axis}`;
  element.ariaValueMin = given.stops[0].text;
  element.ariaValueMax = given.stops[given.stops.length - 1].text;
  /** @type {ReturnType<typeof paint> | undefined} */
  let painted;
  let [unit, before, grip] = [1, 0, 0];

  function draw() {
    const { stop, counts } = view();
    const cells = Object.entries(counts).map((pair) => pair.join(" "));
    element.ariaValueNow = given.stops[stop].text;
    element.ariaValueText = `${given.stops[stop].text}: ${cells.join(", ")}`;
    painted?.update(view());
  }

  /** @type {(event: PointerEvent) => number} */
  const across = (event) => pointerIn(element, event)[0] / unit - SIDE;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!painted || !element.hasPointerCapture(event.pointerId)) return;
    const x = across(event) - grip;
    const distances = painted.places.map((place) => Math.abs(place - x));
    const [nearest, { stop }] = [Math.min(...distances), view()];
    if (distances[stop] > nearest) moved(distances.indexOf(nearest));
  }
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !painted) return;
    element.setPointerCapture(event.pointerId);
    before = view().stop;
    // The knob is wide, and must not jump when it is taken by one end.
    const isOnKnob = /** @type {Element} */ (event.target).closest(".wb-knob");
    grip = isOnKnob ? across(event) - painted.places[before] : 0;
    if (event.pointerType === "mouse") follow(event);
  });
  element.addEventListener("pointermove", (event) => {
    grip *= 0.9; // The line drifts to the pointer, so that it can reach both ends.
    follow(event);
  });
  element.addEventListener("pointerup", follow);
  // A finger that scrolls the page leaves the threshold where it was.
  element.addEventListener("pointercancel", () => moved(before));
  onKeys(element, /^(Arrow|Home$|End$)/, ({ key }) => moved(stopAfter(given, view().stop, key)));

  function fit() {
    if (element.clientWidth === 0) return;
    unit = Number.parseFloat(getComputedStyle(element).fontSize) / 13;
    painted = paint(picture, given, element.clientWidth / unit, element.clientHeight / unit);
    draw();
  }
  new ResizeObserver(fit).observe(element);
  return { element, draw };
}
