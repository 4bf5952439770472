// A step's picture: a slider if it has several frames, a caption, and the panels.

import { button, div, html } from "../../explore/browser/page.js";
import { drawPanel } from "./panels.js";

/**
 * @typedef {object} Picture
 * @property {import("./panels.js").Table} table
 * @property {{label: string, caption: string, panels: {kind: string, title: string}[]}[]} frames
 * @property {string} slider its name, or nothing if there is one frame
 * @property {number} start
 */

/** @param {Picture} picture */
export function drawPicture({ table, frames, slider, start }) {
  const [caption, panels, value] = [div("lab-caption"), div("lab-panels"), html("b")];
  const range = html("input", { type: "range", max: frames.length - 1, value: start });
  function showFrame() {
    const frame = frames[range.valueAsNumber];
    value.textContent = range.ariaValueText = frame.label;
    caption.textContent = frame.caption;
    panels.replaceChildren(...frame.panels.map((panel) => drawPanel(panel, table)));
  }
  range.addEventListener("input", showFrame);
  caption.ariaLive = "polite";
  showFrame();
  const control = slider ? [html("label", { class: "lab-slider" }, slider, range, value)] : [];
  return div("lab-picture", ...control, caption, panels);
}

/** @param {() => string} program */
export function downloadButton(program) {
  return button("Download my program", () => {
    const href = URL.createObjectURL(new Blob([program()], { type: "text/x-python" }));
    html("a", { href, download: "my_cart.py" }).click();
  });
}
