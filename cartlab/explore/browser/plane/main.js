// The workbench of cl.explore.plane: points in a plane, beside their tree.

import { drawDiagram, pathOf } from "../diagram.js";
import { arrange } from "../layout.js";
import { div, mount, refill, speaker, svg } from "../page.js";
import { Board } from "./board.js";
import { actions, classKey, targetKey, toolbar } from "./controls.js";
import { Hand, listen } from "./hand.js";
import { PlaneMap } from "./map.js";
import { placeOf } from "./scales.js";
import { Words } from "./words.js";

/** @import { GivenPlane } from "./scales.js" */

/** @type {Record<string, string>} */
const HINTS = {
  cut: "Press in a region and drag to try a cut. Press “Keep cut” to add it to the tree.",
  move: "Drag a point. CART grows the tree again, and keeps your own first cuts.",
  add: "Press where the new point should be.",
  relabel: "Press a point to change its label.",
  remove: "Press a point to remove it.",
};
const CUT_KEYS = "Arrow keys move the cut, Enter keeps it, and N chooses the next region.";
const POINT_KEYS = "Arrow keys move the ring, Enter uses the tool, and N goes to the next point.";
const SMALLEST = 0.85; // The tree is folded rather than shrunk any further.

/**
 * Draw as many levels of the tree as fit its pane.
 * @param {SVGSVGElement} picture
 * @param {number[]} room the width and the height of the pane
 * @param {(levels: number, isTall: boolean) => import("../layout.js").Card} cards
 */
function drawFolded(picture, [width, height], cards) {
  /** @type {(plan: ReturnType<typeof arrange>) => number} */
  const scale = (plan) => Math.min(width / plan.width, height / plan.height, 1.25);
  const isTall = height > 200;
  const pitch = isTall ? 48 : 31;
  let plan = arrange(cards(1, isTall), pitch);
  for (let levels = 2; ; levels += 1) {
    const deeper = arrange(cards(levels, isTall), pitch);
    if (scale(deeper) < SMALLEST || deeper.places.length === plan.places.length) break;
    plan = deeper;
  }
  drawDiagram(picture, plan, scale(plan));
}

/**
 * @param {HTMLElement} root
 * @param {GivenPlane} given
 */
function buildPlane(root, given) {
  const nClasses = given.classes.length;
  const points = given.X.map((x, row) => ({ x, y: given.y[row] }));
  const board = new Board(points, { criterion: nClasses ? "gini" : "squared_error", nClasses });
  const map = new PlaneMap(given);
  const hand = new Hand(board, map);
  const words = new Words(given, board);
  const say = speaker(root);

  const diagram = svg("svg", { role: "img" });
  const pane = div("wb-pane", diagram);
  const [working, note, score] = [div("wb-rows wb-panel"), div("wb-note"), div("wb-score")];
  const keys = map.isStaircase ? [] : [nClasses ? classKey : targetKey];
  const controls = [toolbar, ...keys, actions].map((make) => make(hand, act));
  let room = [0, 0];

  /** @param {() => void} change */
  function act(change) {
    hand.release();
    hand.news = "";
    change();
    update();
  }

  function draw() {
    const isCutting = hand.tool === "cut";
    const held = board.now.points[hand.held];
    const help = isCutting ? CUT_KEYS : POINT_KEYS;
    const hint = map.picture.matches(":focus-visible") ? help : HINTS[hand.tool];
    const isTrying = isCutting || board.trial !== board.chosen.cut;
    map.draw(board, isTrying, held ? placeOf(held) : isCutting ? undefined : hand.cursor);
    map.picture.ariaLabel = `The plane. ${help} Shift takes larger steps.`;
    drawFolded(diagram, room, (levels, isTall) =>
      words.card(board.now.root, levels, map.shade, isTall),
    );
    refill(working, words.working());
    note.textContent = hand.news || (isTrying && words.verdict()) || hint;
    score.textContent = words.score();
    diagram.ariaLabel = `The tree. ${score.textContent}`;
    for (const control of controls) control.draw();
  }

  function update() {
    draw();
    const rows = hand.tool === "cut" && board.trial ? [...working.children] : [];
    const sums = rows.map((row) => row.textContent);
    say([hand.news || words.verdict(), ...sums, score.textContent].filter(Boolean).join(". "));
  }

  diagram.addEventListener("click", (event) => {
    const path = pathOf(event);
    if (path !== undefined) act(() => board.choose(board.at(path)));
  });
  listen(hand, update);
  for (const event of ["focus", "blur"]) map.picture.addEventListener(event, draw);
  map.picture.setAttribute("role", "application");
  map.picture.tabIndex = 0;

  const [above, below] = [controls.slice(0, -1), controls.slice(-1)].map((some) =>
    some.map((control) => control.element),
  );
  // On a phone the sums stand above the plane, where the hand does not hide them.
  const parts = [div("wb-bar", ...above), working, map.picture, note, ...below, pane, score];
  root.append(div("wb-plane", ...parts));
  map.picture.classList.toggle("wb-quantity", nClasses === 0);
  function fit() {
    room = [pane.clientWidth, pane.clientHeight];
    if (room[0] === 0) return; // The workbench is hidden.
    map.resize();
    draw();
  }
  fit();
  new ResizeObserver(fit).observe(pane);
}

mount("plane", buildPlane);
