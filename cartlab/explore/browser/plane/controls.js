// The buttons and fields round the plane. Each part has an `element`, and a `draw` to update it.

import { clipped } from "../diagram.js";
import { brief, readNumber, twoReadings } from "../numbers.js";
import { button, div, field, html, press, svg } from "../page.js";
import { leavesOf } from "./grow.js";
import { marker } from "./map.js";
import { CRITERIA } from "./words.js";

/** @import { Hand } from "./hand.js" */
/** @typedef {(change: () => void) => void} Act makes a change and redraws */

/** @param {number} feature */
function cutIcon(feature) {
  const path = svg("path", { d: `M1 1h12v12h-12z${feature ? "M1 7h12" : "M7 1v12"}` });
  return svg("svg", { class: "wb-icon", viewBox: "0 0 14 14", "aria-hidden": true }, path);
}

/** @type {(hand: Hand, act: Act) => {element: HTMLElement, draw: () => void}} */
export function toolbar(hand, act) {
  const { features } = hand.map.given;
  const cuts = features.map((name, feature) => ({
    tool: "cut",
    feature,
    text: html("span", {}, "Cut", cutIcon(feature)),
    name: `Cut ${name}`,
  }));
  const edits = ["Move", "Add", "Relabel", "Remove"]
    .filter((text) => text !== "Relabel" || !hand.map.isStaircase)
    .map((text) => ({ tool: text.toLowerCase(), feature: 0, text, name: `${text} a point` }));
  const tools = [...cuts, ...edits];
  const buttons = tools.map(({ tool, feature, text, name }) =>
    button(text, () => act(() => hand.take(tool, feature)), { "aria-label": name }),
  );
  /** @type {(each: (typeof tools)[0]) => boolean} */
  const inUse = ({ tool, feature }) => tool === hand.tool && feature === hand.feature;
  return {
    element: div("wb-tools", ...buttons),
    draw: () => press(buttons, tools.findIndex(inUse)),
  };
}

/**
 * The classes, of which one is chosen for new points, and the criterion.
 * @type {typeof toolbar}
 */
export function classKey(hand, act) {
  const { board, map } = hand;
  const buttons = map.given.classes.map((name, label) => {
    const choose = () => act(() => Object.assign(hand, { tool: "add", feature: 0, label }));
    const content = html("span", {}, marker(map.given, label), clipped(name, 16));
    return button(content, choose, { "aria-label": `Add ${name}`, title: name });
  });
  const options = Object.entries(CRITERIA).map(([value, name]) => html("option", { value }, name));
  const menu = html("select", { "aria-label": "Criterion" }, ...options);
  menu.addEventListener("change", () => act(() => board.setCriterion(menu.value)));
  return {
    element: div("wb-key", ...buttons, menu),
    draw() {
      press(buttons, hand.tool === "add" ? hand.label : -1);
      menu.value = board.now.root.task.criterion;
    },
  };
}

/**
 * The colour scale of a regression on two features, and the target of new points.
 * @type {typeof toolbar}
 */
export function targetKey(hand, act) {
  const { y, colours } = hand.map.given;
  const [low, high] = [Math.min(...y), Math.max(...y)].map((value) => brief(value));
  const scale = div("wb-scale");
  scale.style.background = `linear-gradient(90deg, ${colours})`;
  const input = field({ value: high, title: `The ${hand.map.given.target} of a new point` });
  hand.label = Number(high);
  const doubt = () => (Number.isNaN(readNumber(input.value)) ? twoReadings(input.value) : "");
  input.addEventListener("input", () =>
    act(() => Object.assign(hand, { label: readNumber(input.value), news: doubt() })),
  );
  const label = html("label", {}, "new point ", input);
  return {
    element: div("wb-key", low, scale, high, label),
    draw: () => input.setAttribute("aria-invalid", String(Number.isNaN(hand.label))),
  };
}

/** @type {typeof toolbar} */
export function actions(hand, act) {
  const { board } = hand;
  const reset = () => board.startAgain(board.first.points, board.first.root.task);
  const canGrow = () => leavesOf(board.now.root).some((region) => region.best);
  /** @type {[text: string, change: () => void, possible: () => boolean][]} */
  const table = [
    ["Keep cut", () => hand.keep(), () => board.canKeep],
    ["CART's best", () => board.tryBest(), () => board.chosen.best !== undefined],
    ["Undo", () => board.undo(), () => board.history.length > 0],
    ["Grow one", () => board.growBy(1), canGrow],
    ["Grow all", () => board.growBy(Infinity), canGrow],
    ["Clear cuts", () => board.startAgain(board.now.points), () => board.nCuts > 0],
    ["Reset all", reset, () => board.history.length > 0],
  ];
  // A disabled button would lose the keyboard's focus, so these only say that they are disabled.
  const buttons = table.map(([text, change, possible]) =>
    button(text, () => possible() && act(change)),
  );
  return {
    element: div("wb-actions", ...buttons),
    draw() {
      for (const [at, each] of buttons.entries()) each.ariaDisabled = String(!table[at][2]());
    },
  };
}
