// The workbench of cl.explore.plane: points in a plane, beside their tree.

import { remembered } from "../memory.js";
import { div, mount, refill, speaker } from "../page.js";
import { Board } from "./board.js";
import { actions, classKey, targetKey, toolbar } from "./controls.js";
import { Hand, listen } from "./hand.js";
import { PlaneMap } from "./map.js";
import { treePane } from "./pane.js";
import { placeOf } from "./scales.js";

/** @import { GivenPlane } from "./scales.js" */

/** @type {Record<string, string>} */
const HINTS = {
  cut: "Press in a region and drag to try a cut. Press “Keep cut” to add it to the tree.",
  move: "Drag a point. CART grows the tree again, below the cuts that you kept.",
  add: "Press where the new point should be.",
  relabel: "Press a point to change its label.",
  remove: "Press a point to remove it.",
};
const CUT_KEYS = "Arrow keys move the cut, Enter keeps it, and N chooses the next region.";
const POINT_KEYS = "Arrow keys move the ring, Enter uses the tool, and N goes to the next point.";
const WELCOME = "Your earlier work is here. “Reset all” starts again.";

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
  const { words } = hand;
  const say = speaker(root);

  const pane = treePane(hand, act);
  const [working, note, score] = [div("wb-rows wb-panel"), div("wb-note"), div("wb-score")];
  const keys = map.isStaircase ? [] : [nClasses ? classKey : targetKey];
  const controls = [toolbar, ...keys, actions].map((make) => make(hand, act));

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
    pane.draw();
    refill(working, words.working());
    const told = words.lost() || hand.news || (isTrying && words.verdict());
    note.textContent = told || hint;
    note.classList.toggle("wb-fault", board.lost > 0);
    score.textContent = words.score();
    for (const control of controls) control.draw();
  }

  function update() {
    draw();
    const rows = hand.tool === "cut" && board.trial ? [...working.children] : [];
    const sums = rows.map((row) => row.textContent);
    say(
      [hand.news || words.verdict(), words.lost(), ...sums, score.textContent]
        .filter(Boolean)
        .join(". "),
    );
  }

  listen(hand, update);
  map.picture.addEventListener("blur", draw);
  map.picture.addEventListener("focus", () => {
    if (map.picture.matches(":focus-visible")) hand.news = ""; // Make room for the keys' help.
    draw();
  });
  map.picture.setAttribute("role", "application");
  map.picture.tabIndex = 0;

  const [above, below] = [controls.slice(0, -1), controls.slice(-1)].map((some) =>
    some.map((control) => control.element),
  );
  // On a phone the sums stand above the plane, where the hand does not hide them.
  const parts = [
    div("wb-bar", ...above),
    working,
    map.picture,
    note,
    ...below,
    pane.element,
    score,
  ];
  root.append(div("wb-plane", ...parts));
  map.picture.classList.toggle("wb-quantity", nClasses === 0);

  const untouched = JSON.stringify(board.snapshot());
  const saved = remembered(root, () => board.snapshot());
  if (saved && JSON.stringify(saved) !== untouched) {
    board.restore(saved);
    hand.feature = saved.trial?.feature ?? 0;
    hand.news = WELCOME;
  }

  function fit() {
    if (map.picture.clientWidth === 0) return; // The workbench is hidden.
    map.resize();
    pane.resize();
    draw();
  }
  fit();
  new ResizeObserver(fit).observe(pane.element);
}

mount("plane", buildPlane);
