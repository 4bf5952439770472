// Draws a tree of cards.

import { heightOf, LINE } from "./layout.js";
import { refill, svg } from "./page.js";

/** @import { arrange, Place } from "./layout.js" */

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = "11px system-ui, sans-serif"; // as in workbench.css

/**
 * The width of a box that holds these lines.
 * @param {string[]} lines
 */
export function widthOf(lines) {
  return Math.max(...lines.map((line) => ruler.measureText(line).width)) + 9;
}

/**
 * A text of at most so many characters.
 * @param {string} text
 * @param {number} most
 */
export function clipped(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/**
 * A text in lines of at most so many characters, broken between words where it can be. Beyond three
 * lines its middle is left out, since long names often differ only at one end.
 * @param {string} text
 * @param {number} most
 */
export function wrapped(text, most) {
  const line = new RegExp(`.{1,${most}}$|.{${most >> 1},${most - 1}}[ _.,/-]|.{${most}}`, "gsu");
  const lines = (text.match(line) ?? [""]).map((each) => each.trim());
  if (lines.length <= 3) return lines;
  return [...lines.slice(0, 2), `…${[...text].slice(1 - most).join("")}`];
}

/** @param {Place} place */
function drawCard({ card, x, y }) {
  const box = { x: -card.width / 2, width: card.width, height: heightOf(card), rx: 4 };
  return svg(
    "g",
    { ...card.attributes, transform: `translate(${x} ${y + 3})` },
    svg("title", {}, card.title),
    svg("rect", card.colour ? { ...box, class: "wb-leaf", fill: card.colour } : box),
    ...card.lines.map((line, at) => svg("text", { y: (at + 1) * LINE }, line)),
  );
}

/**
 * The line up to a card's parent. It has the card's classes, and so is marked or faded with it.
 * @param {Place} place
 */
function drawEdge({ card, x, y, parent }) {
  if (!parent) return [];
  const [from, to] = [parent.y + 3 + heightOf(parent.card), y + 3];
  const d = `M${parent.x} ${from}V${to - 6}H${x}V${to}`;
  return svg("path", { d, class: `wb-edge ${card.attributes.class}` });
}

/**
 * @param {SVGSVGElement} picture
 * @param {ReturnType<typeof arrange>} plan
 * @param {number} scale
 */
export function drawDiagram(picture, { places, width, height }, scale) {
  const view = `0 0 ${width} ${height}`;
  // Even the same value would have all the text laid out again.
  if (picture.getAttribute("viewBox") !== view) picture.setAttribute("viewBox", view);
  picture.style.width = `${Math.floor(width * scale)}px`;
  picture.style.height = `${Math.floor(height * scale)}px`;
  refill(picture, [...places.flatMap(drawEdge), ...places.map(drawCard)]);
}

/** @type {(event: Event) => string | undefined} the path of the card at which an event is aimed */
export const pathOf = ({ target }) => /** @type {Element} */ (target).closest("g")?.dataset.path;
