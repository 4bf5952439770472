// The tree of one question. Each leaf widens into its own side of the plane below.

import { counted } from "../../../../cartlab/explore/browser/numbers.js";
import { svg } from "../../../../cartlab/explore/browser/page.js";

/** @import { PlaneMap } from "../../../../cartlab/explore/browser/plane/map.js" */

/** @param {PlaneMap} map */
export function stumpAbove({ axes: [across], given }) {
  const picture = svg("svg", { class: "wb-stump", role: "img" });

  /** @type {(threshold: number, sizes: number[]) => void} */
  function draw(threshold, sizes) {
    const [left, right] = across.ends;
    const [middle, floor] = [(left + right) / 2, picture.clientHeight + 3];
    const edges = [left, across.pixel(threshold), right];
    const top = floor - 66; // of the leaves
    const question = `radius ≤ ${threshold.toFixed(1)}?`;
    const leaves = [-1, 1].flatMap((way, k) => {
      const [x, fill] = [middle + (way * (right - left)) / 4, given.colours[k]];
      const [from, half] = [top + 40, (top + 40 + floor) / 2];
      const funnel = `M${x - 56} ${from}C${x - 56} ${half} ${edges[k]} ${half} ${edges[k]} ${floor}
        H${edges[k + 1]}C${edges[k + 1]} ${half} ${x + 56} ${half} ${x + 56} ${from}z`;
      return [
        svg("path", { d: funnel, class: "wb-side-of-cut", fill }),
        svg("path", { d: `M${middle + way * 66} 15H${x}V${top}`, class: "wb-edge" }),
        svg("text", { x: x + way * 18, y: top - 9 }, k ? "no" : "yes"),
        svg("rect", {
          x: x - 62,
          y: top,
          width: 124,
          height: 40,
          rx: 7,
          fill,
          stroke: fill,
          class: "wb-answer-leaf",
        }),
        svg("text", { x, y: top + 18, class: "wb-bold" }, `“${given.classes[k]}”`),
        svg("text", { x, y: top + 33 }, counted(sizes[k], "patient")),
      ];
    });
    picture.replaceChildren(
      ...leaves,
      svg("rect", { x: middle - 66, y: 1, width: 132, height: 28, rx: 7, class: "wb-question" }),
      svg("text", { x: middle, y: 20, class: "wb-bold" }, question),
    );
    picture.ariaLabel = `The tree asks: ${question} Yes: no cancer, for ${sizes[0]}. No: cancer, for ${sizes[1]}.`;
  }
  return { picture, draw };
}
