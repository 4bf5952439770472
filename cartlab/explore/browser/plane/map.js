// Draws the plane: its regions, its cuts and its points.

import { clipped, widthOf } from "../diagram.js";
import { refill, svg } from "../page.js";
import { halves } from "./grow.js";
import { Axis, placeOf, shader } from "./scales.js";

/** @import { Board } from "./board.js" */
/** @import { Cut, Region } from "./grow.js" */
/** @import { GivenPlane } from "./scales.js" */
/** @typedef {number[][]} Box the low and the high end on each of the two axes */

/** Paths from a point's centre, so that the classes differ in more than colour. */
export const SHAPES = [
  "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0 -6.8 0",
  "m0 -4.4l4.2 7.6h-8.4z",
  "m-3 -3h6v6h-6z",
  "m0 -4.4l4.4 4.4l-4.4 4.4l-4.4 -4.4z",
  "m0 4.4l4.2 -7.6h-8.4z",
  "m-1.4 -4.2h2.8v2.8h2.8v2.8h-2.8v2.8h-2.8v-2.8h-2.8v-2.8h2.8z",
];

const HIDDEN = 3; // A point is hidden by another that is fewer pixels away.
const MOST_NUMBERS = 30; // More would hide the points.

/** @type {(centre: number[], r: number) => string} */
const circlePath = (centre, r) =>
  `M${centre}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/**
 * The groups of marks that hide one another.
 * @template {{at: number[]}} Mark
 * @param {Mark[]} marks from the top one down
 */
function pilesOf(marks) {
  /** @type {Mark[][]} */
  const piles = [];
  for (const mark of marks) {
    const [x, y] = mark.at;
    const pile = piles.find(
      (each) => (each[0].at[0] - x) ** 2 + (each[0].at[1] - y) ** 2 < HIDDEN ** 2,
    );
    if (pile) pile.push(mark);
    else piles.push([mark]);
  }
  return piles.filter((pile) => pile.length > 1);
}

/**
 * The mark of a class, to stand in a line of text.
 * @param {GivenPlane} given
 * @param {number} k
 */
export function marker({ colours, classes }, k) {
  const shape = svg("path", { d: `M5 5${SHAPES[k]}`, fill: colours[k] });
  const attributes = { class: "wb-marker", viewBox: "0 0 10 10", role: "img" };
  return svg("svg", { ...attributes, "aria-label": classes[k] }, shape);
}

/** @type {(box: Box, cut: Cut) => Box[]} */
const parted = (box, { feature, threshold }) => [
  box.map((ends, axis) => (axis === feature ? [ends[0], threshold] : ends)),
  box.map((ends, axis) => (axis === feature ? [threshold, ends[1]] : ends)),
];

export class PlaneMap {
  picture = svg("svg", { class: "wb-map" });
  frame = svg("g", { class: "wb-axes" });
  marks = svg("g");

  /** @param {GivenPlane} given */
  constructor(given) {
    const places = given.X.map((x, row) => placeOf({ x, y: given.y[row] }));
    this.given = given;
    this.axes = [0, 1].map((axis) => new Axis(places.map((place) => place[axis])));
    this.shade = shader(given);
    this.isStaircase = given.features.length === 1;
    this.picture.append(this.frame, this.marks);
  }

  /** @param {number[]} place */
  pixels(place) {
    return this.axes.map((axis, at) => axis.pixel(place[at]));
  }

  /** @param {number[]} pixels */
  place(pixels) {
    return this.axes.map((axis, at) => axis.value(pixels[at]));
  }

  /** Fit the axes to the size that the page gives the picture. */
  resize() {
    const { clientWidth: width, clientHeight: height } = this.picture;
    const [across, up] = this.axes;
    const left = widthOf(up.ticks().map(String)) + 12;
    across.ends = [left, width - 4];
    up.ends = [height - 29, 3];
    const names = [...this.given.features, this.given.target].map((name) => clipped(name, 28));
    const crowded = widthOf(across.ticks().map(String)) * across.ticks().length > width - left;
    const bottom = across.ticks().filter((_, at) => !crowded || at % 2 === 1);
    const side = { class: "wb-end", x: left - 4 };
    this.frame.replaceChildren(
      ...bottom.map((tick) => svg("text", { x: across.pixel(tick), y: height - 17 }, `${tick}`)),
      ...up.ticks().map((tick) => svg("text", { ...side, y: up.pixel(tick) + 4 }, `${tick}`)),
      svg("text", { x: (left + width) / 2, y: height - 3 }, names[0]),
      svg("text", { transform: `translate(10 ${(height - 26) / 2}) rotate(-90)` }, names[1]),
    );
  }

  /** @param {Box} box */
  rectangle(box) {
    const [[x0, y0], [x1, y1]] = [0, 1].map((end) => this.pixels([box[0][end], box[1][end]]));
    return `M${x0} ${y0}H${x1}V${y1}H${x0}z`;
  }

  /** @type {(box: Box, cut: Cut) => string} */
  line(box, { feature, threshold }) {
    const ends = [0, 1].map((end) =>
      box.map((pair, at) => (at === feature ? threshold : pair[end])),
    );
    return `M${ends.map((end) => this.pixels(end)).join("L")}`;
  }

  /** @type {(box: Box, region: Region) => string} */
  step([across], { summary }) {
    return across.map((end) => this.pixels([end, summary.prediction])).join("L");
  }

  /**
   * The box of every node, parents first and from left to right.
   * @param {Region} region
   * @param {Box} box
   * @param {Map<Region, Box>} found
   */
  boxes(region, box = this.axes.map(({ low, high }) => [low, high]), found = new Map()) {
    found.set(region, box);
    const sides = region.cut ? parted(box, region.cut) : [];
    for (const [turn, side] of sides.entries()) this.boxes(region.children[turn], side, found);
    return found;
  }

  /**
   * The leaves' predictions, as colours or as a staircase, and the cuts between them.
   * @param {Map<Region, Box>} boxes
   */
  drawTree(boxes) {
    const fills = this.given.colours.map(() => "");
    const steps = [];
    let cuts = "";
    for (const [region, box] of boxes) {
      if (region.cut) cuts += this.line(box, region.cut);
      else if (this.isStaircase) steps.push(this.step(box, region));
      else fills[this.shade(region.summary.prediction)] += this.rectangle(box);
    }
    return [
      ...fills.map((d, k) => svg("path", { d, class: "wb-region", fill: this.given.colours[k] })),
      svg("path", { d: cuts, class: this.isStaircase ? "wb-cuts wb-faint" : "wb-cuts" }),
      svg("path", { d: steps.length ? `M${steps.join("L")}` : "", class: "wb-stairs" }),
    ];
  }

  /** @param {Board} board */
  drawPoints({ now }) {
    const { colours, classes } = this.given;
    const [paths, rings] = [colours.map(() => ""), colours.map(() => "")];
    const marks = now.points.map((point) => ({ y: point.y, at: this.pixels(placeOf(point)) }));
    for (const { y, at } of marks)
      paths[this.shade(y)] += `M${at}${SHAPES[classes.length ? y : 0]}`;
    // A point that hides others has a ring in their colour, and the number of points in that place.
    const piles = pilesOf(marks.toSorted((a, b) => this.shade(b.y) - this.shade(a.y)));
    for (const [{ at }, ...hidden] of piles) {
      const shades = [...new Set(hidden.map(({ y }) => this.shade(y)))].slice(0, SHAPES.length);
      for (const [rank, shade] of shades.entries()) rings[shade] += circlePath(at, 6.5 + 2 * rank);
    }
    const numbers = (piles.length > MOST_NUMBERS ? [] : piles).map(([{ at }, ...hidden]) =>
      svg("text", { x: at[0] + 7, y: at[1] - 5 }, `×${hidden.length + 1}`),
    );
    return [
      ...rings.map((d, k) => svg("path", { d, class: "wb-rings", stroke: colours[k] })),
      ...paths.map((d, k) => svg("path", { d, class: "wb-points", fill: colours[k] })),
      svg("g", { class: "wb-piles" }, ...numbers),
    ];
  }

  /**
   * The chosen region, and the cuts being tried in it.
   * @param {Board} board
   * @param {Box} box
   */
  drawTrial({ chosen, trial, beaten }, box) {
    const marks = [svg("path", { d: this.rectangle(box), class: "wb-outline" })];
    if (beaten) marks.push(svg("path", { d: this.line(box, beaten), class: "wb-beaten" }));
    if (!trial || trial === chosen.cut) return marks;
    marks.push(svg("path", { d: this.line(box, trial), class: "wb-trial" }));
    const sides = this.isStaircase ? halves(chosen, trial) : [];
    const d = sides.map((side, turn) => `M${this.step(parted(box, trial)[turn], side)}`).join("");
    return [...marks, svg("path", { d, class: "wb-stairs wb-tried" })];
  }

  /**
   * @param {Board} board
   * @param {boolean} isCutting
   * @param {number[]} [ring] a place to mark
   */
  draw(board, isCutting, ring) {
    const boxes = this.boxes(board.now.root);
    const [regions, points] = [this.drawTree(boxes), this.drawPoints(board)];
    const whole = /** @type {Box} */ (boxes.get(board.now.root));
    const border = svg("path", { d: this.rectangle(whole), class: "wb-cuts wb-faint" });
    /** @type {Element[]} */
    const marks = [
      border,
      ...(this.isStaircase ? [...points, ...regions] : [...regions, ...points]),
    ];
    if (isCutting) marks.push(...this.drawTrial(board, boxes.get(board.chosen) ?? whole));
    if (ring) {
      const [cx, cy] = this.pixels(ring);
      marks.push(svg("circle", { cx, cy, r: 9, class: "wb-outline" }));
    }
    refill(this.marks, marks);
  }
}
