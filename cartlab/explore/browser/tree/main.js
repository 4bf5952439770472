// The workbench of cl.explore.tree: prune a fitted tree, and follow a row through it.

import { drawDiagram, pathOf } from "../diagram.js";
import { arrange } from "../layout.js";
import { remembered } from "../memory.js";
import { button, div, mount, onKeys, press, speaker, svg } from "../page.js";
import { treeCards } from "./cards.js";
import { comparison } from "./compare.js";
import { internalNodes } from "./pruning.js";
import { rowPanel } from "./row.js";

/** @import { Branch } from "./pruning.js" */

/** @typedef {{name: string, categories: string[] | null, isFlag?: boolean}} Feature */

/**
 * @typedef {object} GivenTree
 * @property {Branch} root
 * @property {Feature[]} features
 * @property {string[]} classes in the order of a node's counts
 * @property {(number | null)[]} row
 * @property {boolean} isTracing whether to start with the row
 * @property {string} heldOut the name of the held-out error; empty if there are no such rows
 */

/** @typedef {{pruned: Set<Branch>, alpha: number} & Pick<GivenTree, "row" | "isTracing">} TreeState */

const KEYS = [
  "Press a split to prune or restore it. “Yes” goes left. Green is the best subtree at α.",
  "Green is the row's path. At a dashed box, a surrogate or the majority rule decided.",
];
const REFUSAL = "Here the row's values choose the path. To prune a split, choose Prune first.";
const ARROWS = "The arrow keys go from split to split, and Enter presses one.";

/**
 * Prune the node at the end of a path or, if it is not split in the reader's subtree, restore it.
 * @param {Branch} root
 * @param {string} path
 * @param {Set<Branch>} pruned
 */
function toggle(root, path, pruned) {
  const chain = [root];
  for (const turn of path) chain.push(chain[chain.length - 1].children[Number(turn)]);
  const restored = chain.filter((node) => pruned.delete(node));
  if (restored.length === 0) pruned.add(chain[path.length]);
}

/**
 * @param {HTMLElement} root
 * @param {GivenTree} given
 */
function buildTree(root, given) {
  /** @type {TreeState} */
  const state = { pruned: new Set(), alpha: 0, row: given.row, isTracing: given.isTracing };
  const splits = internalNodes(given.root);
  const saved = remembered(root, () => ({
    ...state,
    pruned: splits.map((node) => state.pruned.has(node)),
  }));
  if (saved)
    Object.assign(state, saved, { pruned: new Set(splits.filter((_, at) => saved.pruned[at])) });
  const say = speaker(root);
  const diagram = svg("svg", {
    role: "group",
    "aria-label": "The tree. Arrow keys choose a node.",
  });
  const [pane, key] = [div("wb-pane", diagram), div("wb-hint")];
  const panels = [comparison(given, state, update), rowPanel(given, state, update)];
  const tabs = ["Prune", "Follow a row"].map((text, at) =>
    button(text, () => {
      state.isTracing = at === 1;
      update();
    }),
  );
  let current = ""; // The path of the one node that the Tab key stops at.
  let isRefused = false; // Whether a split was just pressed while following a row.

  /** @type {(path: string) => SVGElement | null} */
  const nodeAt = (path) => diagram.querySelector(`[data-path="${path}"]`);

  function draw() {
    const shown = Number(state.isTracing);
    const hadFocus = diagram.contains(document.activeElement);
    press(tabs, shown);
    for (const [at, panel] of panels.entries()) panel.element.hidden = at !== shown;
    const plan = arrange(treeCards(given, state), 60, 16);
    const tallest = Number.parseFloat(getComputedStyle(pane).maxHeight);
    const fit = Math.min(pane.offsetWidth / plan.width, tallest / plan.height, 1.2);
    // A tree that would be too small to read keeps its size, and its pane scrolls.
    drawDiagram(diagram, plan, fit >= 0.75 ? fit : 0.9);
    pane.classList.toggle("wb-scrolls", fit < 0.75);
    nodeAt(current)?.setAttribute("tabindex", "0");
    if (hadFocus) nodeAt(current)?.focus({ preventScroll: true });
    explain();
    return panels[shown].draw();
  }

  /** Say how to read the tree, or how to work it from the keyboard. */
  function explain() {
    const parts = [KEYS[Number(state.isTracing)]];
    if (pane.classList.contains("wb-scrolls")) parts.push("Scroll the tree to see it all.");
    const hasKeys = diagram.querySelector(":focus-visible");
    key.textContent = isRefused ? REFUSAL : hasKeys ? ARROWS : parts.join(" ");
  }

  function update() {
    isRefused = false;
    say(draw());
    if (state.isTracing) centre();
  }

  /** Scroll the pane, but not the page, to the row's leaf or else to the root. */
  function centre() {
    const marked = [...diagram.querySelectorAll("g.wb-marked")];
    const node = marked[state.isTracing ? marked.length - 1 : 0];
    const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
    pane.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
    pane.scrollTop += box.bottom - frame.bottom + 8;
  }

  /** @param {Event} event */
  function activate(event) {
    const path = pathOf(event);
    if (path === undefined) return;
    current = path;
    if (state.isTracing) {
      isRefused = true;
      draw();
      say(REFUSAL);
      return;
    }
    toggle(given.root, path, state.pruned);
    update();
  }
  diagram.addEventListener("click", activate);
  onKeys(diagram, /^(Enter| )$/, activate);
  onKeys(diagram, /^Arrow/, ({ key }) => {
    const move = /Left|Up/.test(key) ? -1 : 1;
    const paths = [...diagram.querySelectorAll("g")].flatMap((node) => node.dataset.path ?? []);
    isRefused = false;
    current = paths[paths.indexOf(current) + move] ?? current;
    draw();
    nodeAt(current)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  const below = panels.map((panel) => panel.element);
  const bar = div("wb-bar", div("wb-tools", ...tabs), key);
  const order = given.root.counts ? `Counts: [${given.classes.join(", ")}]` : "";
  const bench = div("wb-tree", bar, div("wb-order", order), pane, ...below);
  for (const kind of ["focusin", "focusout"]) bench.addEventListener(kind, explain);
  root.append(bench);
  draw();
  new ResizeObserver(() => {
    draw();
    centre();
  }).observe(tabs[0]);
}

mount("tree", buildTree);
