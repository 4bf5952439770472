// Draws the panels that plain/pictures.py describes, with the workbenches' plane and tree.

import { drawDiagram, widthOf } from "../../explore/browser/diagram.js";
import { arrange } from "../../explore/browser/layout.js";
import { brief, rounded } from "../../explore/browser/numbers.js";
import { div, html, svg } from "../../explore/browser/page.js";
import { marker, PlaneMap } from "../../explore/browser/plane/map.js";

/** @import { Card } from "../../explore/browser/layout.js" */
/** @import { GivenPlane } from "../../explore/browser/plane/scales.js" */

/** @typedef {[feature: string, threshold: number]} Split */
/** @typedef {{prediction: any, loss: number, split?: Split, left: Tree, right: Tree}} Tree */
/** @typedef {Omit<GivenPlane, "y"> & {y: any[], outcomes: Record<string, string>}} Table */

const LINE_COLOURS = ["#009e73", "#cc79a7"]; // not those of the classes
const LEAST_SCALE = 0.85; // A tree scrolls rather than shrinks any further.

/**
 * Draw now, and again whenever the width changes. An element has no width until it is on the page.
 * @param {Element} element
 * @param {() => void} draw
 */
function whenSized(element, draw) {
  const observer = new ResizeObserver(() => {
    if (!element.isConnected) observer.disconnect();
    else if (element.clientWidth > 0) draw();
  });
  observer.observe(element);
}

/** @type {(map: PlaneMap, place: number[]) => Element} */
function ringAt(map, place) {
  const [cx, cy] = map.pixels(place);
  return svg("circle", { cx, cy, r: 6.5, class: "lab-ring" });
}

/** @type {(panel: {tree?: Tree, cuts?: Split[], ringed?: number[]}, table: Table) => Element[]} */
function mapPanel({ tree, cuts = [], ringed = [] }, table) {
  /** @type {(label: any) => number} */
  const coded = (label) => (table.classes.length ? table.classes.indexOf(label) : label);
  /** @type {(split: Split) => any} */
  const cutOf = ([name, threshold]) => ({ feature: table.features.indexOf(name), threshold });
  /** @type {(node: Tree) => any} */
  const regionOf = ({ prediction, split, left, right }) => ({
    summary: { prediction: coded(prediction) },
    cut: split && cutOf(split),
    children: split ? [left, right].map(regionOf) : [],
  });
  const given = { ...table, y: table.y.map(coded) };
  const map = new PlaneMap(given);
  /** @type {any} */
  const board = { now: { points: given.X.map((x, row) => ({ x, y: given.y[row] })) } };
  const pane = div("lab-plot", map.picture);
  whenSized(pane, () => {
    map.resize();
    const all = map.axes.map(({ low, high }) => [low, high]);
    const [regions, points] = [
      tree ? map.drawTree(map.boxes(regionOf(tree))) : [],
      map.drawPoints(board),
    ];
    map.marks.replaceChildren(
      svg("path", { d: map.rectangle(all), class: "wb-cuts wb-faint" }),
      ...(map.isStaircase ? [...points, ...regions] : [...regions, ...points]),
      ...cuts.map((split) => svg("path", { d: map.line(all, cutOf(split)), class: "lab-cut" })),
      ...ringed.map((row) => ringAt(map, given.X[row])),
    );
  });
  const key = given.classes.map((name, k) => html("span", {}, marker(given, k), name));
  return [pane, ...key];
}

/**
 * @param {{axes: string[], lines: Record<string, number[][]>, rings: number[][]}} panel
 * @param {Table} table
 */
function chartPanel({ axes, lines, rings }, table) {
  const places = Object.values(lines).flat();
  const [X, y] = [places.map(([x]) => [x]), places.map(([, height]) => height)];
  const map = new PlaneMap({ ...table, X, y, features: [axes[0]], target: axes[1] });
  /** @type {(d: string, at: number) => Element} */
  const stroke = (d, at) =>
    svg("path", { d, class: "lab-line", stroke: LINE_COLOURS[at], "stroke-dasharray": at * 5 });
  const pane = div("lab-plot", map.picture);
  whenSized(pane, () => {
    map.resize();
    const all = map.axes.map(({ low, high }) => [low, high]);
    map.marks.replaceChildren(
      svg("path", { d: map.rectangle(all), class: "wb-cuts wb-faint" }),
      ...Object.values(lines).map((line, at) =>
        stroke(`M${line.map((place) => map.pixels(place)).join("L")}`, at),
      ),
      ...rings.map((place) => ringAt(map, place)),
    );
  });
  const key = Object.keys(lines).map((name, at) =>
    html("span", {}, svg("svg", { width: 24, height: 8 }, stroke("M0 4H20", at)), name),
  );
  return key.length > 1 ? [pane, ...key] : [pane];
}

/** @type {(node: Tree, table: Table) => Card} */
function cardOf(node, table) {
  const { split, prediction } = node;
  const k = table.classes.indexOf(prediction);
  const leaf = k < 0 ? [Number(prediction).toFixed(1)] : [prediction, `${node.loss} wrong`];
  const lines = split ? [split[0], `≤ ${brief(split[1], 6)}`] : leaf;
  return {
    lines,
    width: widthOf(lines),
    children: split ? [node.left, node.right].map((child) => cardOf(child, table)) : [],
    colour: split ? "" : table.colours[Math.max(k, 0)],
    attributes: { class: "lab-node" },
    title: lines.join(" "),
  };
}

/** @type {(tree: Tree) => string} */
function spokenTree({ split, prediction, left, right }) {
  if (!split) return typeof prediction === "number" ? rounded(prediction) : prediction;
  return `if ${split.join(" ≤ ")} then (${spokenTree(left)}) else (${spokenTree(right)})`;
}

/** @type {(panel: {tree: Tree}, table: Table) => Element[]} */
function treePanel({ tree }, table) {
  const plan = arrange(cardOf(tree, table), 46);
  const diagram = svg("svg", { role: "img", "aria-label": spokenTree(tree) });
  const pane = div("wb-pane", diagram);
  // A wide tree takes a row of its own.
  pane.style.width = `${plan.width * LEAST_SCALE}px`;
  drawDiagram(diagram, plan, LEAST_SCALE);
  whenSized(pane, () => {
    const scale = Math.min(pane.clientWidth / plan.width, 1.2);
    drawDiagram(diagram, plan, Math.max(scale, LEAST_SCALE));
    pane.scrollLeft = plan.places[0].x * LEAST_SCALE - pane.clientWidth / 2;
  });
  return [pane];
}

/** @type {(panel: {counts: Record<string, number>, most: number}, table: Table) => Element[]} */
function barsPanel({ counts, most }, { classes, colours }) {
  const rows = Object.entries(counts).flatMap(([name, count]) => {
    const bar = div("lab-bar");
    bar.style.width = `${(100 * count) / most}%`;
    bar.style.background = colours[classes.findIndex((each) => name.endsWith(each))];
    return [div("", name), html("b", {}, `${count}`), bar];
  });
  return [div("lab-bars", ...rows)];
}

/** @type {(panel: {counts: Record<string, number>}, table: Table) => Element[]} */
function matrixPanel({ counts }, { outcomes }) {
  /** @param {string} name */
  function outcomeCell(name) {
    const cell = div("lab-outcome", name, html("b", {}, `${counts[name]}`));
    cell.style.background = `color-mix(in srgb, ${outcomes[name]} 40%, transparent)`;
    return cell;
  }
  const parts = ["", "predicted malignant", "predicted benign"]
    .concat("actually malignant", "TP", "FN", "actually benign", "FP", "TN")
    .map((text) => (text in counts ? outcomeCell(text) : div("", text)));
  return [div("lab-matrix", ...parts)];
}

/** @type {Record<string, (panel: any, table: Table) => Element[]>} a drawing, then its key */
const PANELS = {
  map: mapPanel,
  chart: chartPanel,
  tree: treePanel,
  bars: barsPanel,
  matrix: matrixPanel,
};

/** @type {(panel: {kind: string, title: string}, table: Table) => Element} */
export function drawPanel(panel, table) {
  const [body, ...key] = PANELS[panel.kind](panel, table);
  const element = div("lab-panel", div("lab-key", html("b", {}, panel.title), ...key), body);
  const plot = element.querySelector(".wb-map");
  plot?.setAttribute("role", "img");
  plot?.setAttribute("aria-label", `${panel.title}. The caption describes it.`);
  return element;
}
