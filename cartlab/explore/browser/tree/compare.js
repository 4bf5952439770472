// The panel that sets alpha, and compares the reader's subtree with the best one.

import { brief, counted, readNumber, TIE, twoReadings } from "../numbers.js";
import { button, div, field, html } from "../page.js";
import { alphaStops, assess, prunedAt, topCuts } from "./pruning.js";

/** @import { GivenTree, TreeState } from "./main.js" */

/** @type {(cells: string[], kind: string) => HTMLElement} */
function tableRow([name, ...cells], kind) {
  const first = html("div", { role: kind === "cell" ? "rowheader" : kind }, name);
  const others = cells.map((text) => html("div", { role: kind }, text));
  return html("div", { role: "row" }, first, ...others);
}

/**
 * @param {GivenTree} given
 * @param {TreeState} state
 * @param {() => void} changed
 */
export function comparison({ root, heldOut }, state, changed) {
  const stops = alphaStops(root);
  const slider = html("input", { type: "range", max: stops.length - 1, "aria-label": "Alpha" });
  const input = field({ value: state.alpha, inputmode: "decimal", "aria-label": "Alpha, typed" });
  const table = html("div", { class: "wb-table", role: "table", "aria-label": "Two subtrees" });
  const [note, code] = [div("wb-note"), html("code")];
  slider.addEventListener("input", () => {
    state.alpha = stops[slider.valueAsNumber];
    input.value = String(state.alpha);
    changed();
  });
  input.addEventListener("input", () => {
    if (readNumber(input.value) >= 0) state.alpha = readNumber(input.value);
    changed();
  });
  /** @type {(text: string, pruned: () => TreeState["pruned"]) => HTMLElement} */
  const setter = (text, pruned) =>
    button(text, () => {
      state.pruned = pruned();
      changed();
    });
  const buttons = [
    setter("Prune to the best", () => prunedAt(root, state.alpha)),
    setter("Restore all", () => new Set()),
  ];

  /** Update the panel, and return it in words. */
  function draw() {
    const { alpha, pruned } = state;
    const [own, best] = [pruned, prunedAt(root, alpha)].map((nodes) => {
      const { leaves, risk, error } = assess(root, nodes);
      const cost = risk + alpha * leaves;
      const cells = [`${leaves}`, brief(risk), brief(cost), ...(heldOut ? [brief(error)] : [])];
      return { leaves, cost, cells };
    });
    const heads = ["leaves", "risk", "risk + α × leaves", ...(heldOut ? [heldOut] : [])];
    table.replaceChildren(
      tableRow(["subtree", ...heads], "columnheader"),
      tableRow(["Yours", ...own.cells], "cell"),
      tableRow(["Best", ...best.cells], "cell"),
    );
    slider.value = String(stops.findLastIndex((stop) => stop <= alpha));
    slider.ariaValueText = String(alpha);

    const spare = counted(own.leaves - best.leaves, "more leaf", "more leaves");
    let verdict = `At this α, your cost-complexity is ${brief(own.cost - best.cost, 3)} above the best.`;
    // A node's alpha is shown rounded up, by at most a thousandth.
    if (own.cost - best.cost <= 0.001 * alpha * (own.leaves - best.leaves))
      verdict = `Yours is only just above the best, with ${spare}. They tie at about this α.`;
    if (own.cost <= best.cost * (1 + TIE)) {
      verdict =
        own.leaves > best.leaves
          ? `Yours has the same cost-complexity as the best, with ${spare}.`
          : "Yours is the best subtree at this α.";
    }
    const isBad = !(readNumber(input.value) >= 0);
    const fault = twoReadings(input.value) || "Type α as a number of 0 or more, such as 0.01.";
    if (isBad) verdict = `${fault} It is still ${alpha}.`;
    code.textContent = `cl.explore.subtree(tree, [${topCuts(root, pruned).join(", ")}])`;
    note.textContent = verdict;
    note.classList.toggle("wb-fault", isBad);
    input.ariaInvalid = String(isBad);
    const figures = heads.map((head, at) => `${head} ${own.cells[at]}`).join(", ");
    return `Yours: ${figures}. The best has ${counted(best.leaves, "leaf", "leaves")}. ${verdict}`;
  }

  const controls = div(
    "wb-stack",
    div("wb-alpha", "α", slider, input),
    div("wb-tools", ...buttons),
    div("wb-python", "Yours is ", code),
  );
  return { element: div("wb-below", controls, div("wb-panel", table, note)), draw };
}
