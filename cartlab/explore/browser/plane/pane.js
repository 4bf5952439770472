// The tree beside the plane. Branches that do not fit are folded, and open when they are pressed.

import { drawDiagram, pathOf } from "../diagram.js";
import { arrange } from "../layout.js";
import { button, div, onKeys, svg } from "../page.js";

/** @import { Act } from "./controls.js" */
/** @import { Hand } from "./hand.js" */

const BUTTON = 50; // pixels across, with its margins, as in style.css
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
 * @param {Hand} hand
 * @param {Act} act
 */
export function treePane({ board, map, words }, act) {
  const diagram = svg("svg", { role: "group", "aria-label": "The tree" });
  const back = button("↑ Whole tree", () => {
    act(() => {
      top = "";
    });
    map.picture.focus({ preventScroll: true }); // The button has gone.
  });
  const element = div("wb-pane", back, diagram);
  let room = [0, 0];
  let top = ""; // The path of the node from which the tree is shown.

  /** @param {Event} event */
  function choose(event) {
    const path = pathOf(event);
    if (path === undefined) return;
    const isFolded = /** @type {Element} */ (event.target).closest("g.wb-folded");
    if (isFolded) top = path;
    act(() => board.choose(board.at(path)));
    if (isFolded) back.focus({ preventScroll: true });
  }
  diagram.addEventListener("click", choose);
  onKeys(diagram, /^(Enter| )$/, choose);

  return {
    element,
    resize() {
      room = [element.clientWidth, element.clientHeight];
    },
    draw() {
      if (!board.chosen.path.startsWith(top)) top = "";
      back.hidden = top === "";
      const branch = board.at(top);
      const spare = [room[0] - (top ? BUTTON : 0), room[1]];
      drawFolded(diagram, spare, (levels, isTall) => words.card(branch, levels, map.shade, isTall));
    },
  };
}
