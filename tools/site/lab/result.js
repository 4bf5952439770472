// The result of a check, under its step. All that comes from Python is put in as text.

import { div, html } from "../../../cartlab/explore/browser/page.js";
import { drawPicture } from "../../../cartlab/lab/drawing/picture.js";

/** @type {(text: string) => (Node | string)[]} */
const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

export class Result {
  words = html("div", { class: "lab-words", role: "status" });
  canvas = div("cartlab-workbench");
  element = div("lab-result", this.words, this.canvas);

  /**
   * Show one quiet line in place of the report.
   * @param {string} text
   */
  note(text) {
    this.element.dataset.verdict = "none";
    this.words.replaceChildren(...(text ? [html("p", {}, text)] : []));
    this.canvas.replaceChildren();
  }

  /**
   * @param {import("./python.js").Report} report
   * @param {Element[]} links to the step that it is about
   */
  show({ headline, advice, facts = {}, passed, picture }, links) {
    this.element.dataset.verdict = passed ? "passed" : "failed";
    const list = Object.entries(facts).map(([label, text]) =>
      div("", html("b", {}, label), html("pre", {}, text)),
    );
    this.words.replaceChildren(
      html("p", { class: "lab-headline" }, passed ? "✓ " : "✗ ", ...withCode(headline)),
      ...(advice ? [html("p", {}, ...withCode(advice))] : []),
      ...links,
      ...(list.length ? [div("lab-facts", ...list)] : []),
    );
    // After a pass, the old picture stays until the new one comes, so that the page does not jump.
    if (picture) this.canvas.replaceChildren(drawPicture(picture));
    else if (!passed) this.canvas.replaceChildren();
    // The verdict may be just below the screen. A reader who has scrolled away is left there.
    const below = this.words.getBoundingClientRect().top - innerHeight;
    if (!picture && Math.abs(below) < 100) scrollBy(0, below + 200);
  }
}
