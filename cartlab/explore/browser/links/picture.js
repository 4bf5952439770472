// The lettered tree. What is cut stays in its place, faded, so that nothing moves.

import { clipped, widthOf } from "../diagram.js";
import { arrange } from "../layout.js";
import { svg } from "../page.js";
import { sizeOf } from "./strengths.js";

/** @import { Card, Place } from "../layout.js" */
/** @import { GivenLinks } from "./main.js" */
/** @import { Link } from "./strengths.js" */

const [PITCH, BOX] = [63, 40];
const MOST_LETTERS = 12;
const WIDE = 450; // A wider tree stands above its table on any screen.

/**
 * A bar in which each class has its share of the node.
 * @param {Link} link
 * @param {string[]} colours
 * @param {number} width
 */
function shares(link, colours, width) {
  let end = -width / 2;
  return link.counts.map((count, at) => {
    const start = end;
    end += (width * count) / sizeOf(link);
    return svg("path", {
      d: `M${start} ${BOX - 5}H${end}`,
      stroke: colours[at],
      "stroke-width": 3.5,
    });
  });
}

/**
 * The line up to a node's parent, with the answer that leads to the node.
 * @param {Place} place
 * @param {string} answer
 */
function twig({ card, x, y, parent }, answer) {
  if (!parent) return [];
  const [from, to] = [parent.y + BOX, y];
  const [middle, side] = [(from + to) / 2, Math.sign(x - parent.x)];
  // The answer stands outside the line, and never reaches beyond its node.
  const words = clipped(answer, MOST_LETTERS);
  const end = x - side * Math.max(0, widthOf([words]) - 6 - card.width / 2);
  const d = `M${parent.x} ${from}C${parent.x} ${middle + 4} ${end} ${middle - 8} ${end} ${to}`;
  const place = { x: end + 5 * side, y: to - 6, class: side < 0 ? "wb-leftward" : "wb-rightward" };
  return [svg("path", { d }), svg("text", place, svg("title", {}, answer), words)];
}

/** @param {GivenLinks} given */
export function letteredTree({ root, classes, colours }) {
  /** @type {Map<Card, {link: Link, above: string[], answer: string}>} */
  const known = new Map();

  /** @type {(link: Link, above: string[], answer: string) => Card} */
  function card(link, above, answer) {
    const lines = [
      `${link.letter}  ${link.counts.join(", ")}`,
      clipped(classes[link.predicted], MOST_LETTERS),
    ];
    if (link.children.length) lines.push(`${clipped(link.feature, 18)}?`);
    const children = link.children.map((child, side) =>
      card(child, [...above, link.letter], link.answers[side]),
    );
    const width = Math.max(
      1.2 * widthOf([lines[0]]),
      widthOf([...lines, clipped(answer, MOST_LETTERS)]) + 6,
    );
    const made = { lines, width, children, colour: "", attributes: {}, title: "" };
    known.set(made, { link, above, answer });
    return made;
  }
  const { places, width } = arrange(card(root, [], ""), PITCH);

  const nodes = places.map((place) => {
    const { card, x, y } = place;
    const { link, above, answer } = /** @type {NonNullable<ReturnType<typeof known.get>>} */ (
      known.get(card)
    );
    const counts = link.counts.map((count, at) => `${count} ${classes[at]}`).join(", ");
    const title = `${link.letter}: ${counts}${link.children.length ? `. Split on ${link.feature}` : ""}`;
    const caption = svg("text", { y: 29, class: "wb-asks" });
    const box = svg(
      "g",
      {
        class: "wb-link",
        transform: `translate(${x} ${y})`,
        "data-letter": link.letter,
      },
      svg("title", {}, title),
      svg("rect", { x: -card.width / 2, width: card.width, height: BOX, rx: 7 }),
      svg("text", { y: 15 }, svg("tspan", {}, link.letter), `\u2002${link.counts.join(", ")}`),
      caption,
      ...shares(link, colours, card.width - 12),
    );
    box.style.setProperty("--wb-colour", colours[link.predicted]);
    if (link.children.length) box.role = "button";
    const edge = svg("g", { class: "wb-twig" }, ...twig(place, answer));
    return { link, above, box, edge, caption, lines: card.lines };
  });
  const bottom = Math.max(...places.map((place) => place.y)) + BOX;
  const element = svg(
    "svg",
    { viewBox: `0 -3 ${width} ${bottom + 6}`, role: "group", "aria-label": "The tree" },
    ...nodes.map((node) => node.edge),
    ...nodes.map((node) => node.box),
  );
  // 13 of the picture's units are one em.
  element.style.maxWidth = `${(width > WIDE ? width : 1.15 * width) / 13}em`;
  element.style.minWidth = `${(0.7 * width) / 13}em`;

  /**
   * @param {string[]} cuts
   * @param {string} lit the letter of the branch that is pointed at
   */
  function draw(cuts, lit) {
    for (const { link, above, box, edge, caption, lines } of nodes) {
      const isGone = above.some((letter) => cuts.includes(letter));
      const isSplit = link.children.length > 0 && !cuts.includes(link.letter);
      const words = lines[isSplit ? 2 : 1];
      // New text under a finger would lose the finger's click.
      if (caption.textContent !== words) caption.textContent = words;
      for (const part of [box, edge]) {
        part.classList.toggle("wb-gone", isGone);
        part.ariaHidden = String(isGone);
      }
      box.classList.toggle("wb-ends", !isSplit);
      box.classList.toggle("wb-lit", !isGone && [link.letter, ...above].includes(lit));
      edge.classList.toggle("wb-lit", !isGone && above.includes(lit));
      if (link.children.length === 0) continue;
      box.ariaExpanded = String(isSplit);
      box.tabIndex = isGone ? -1 : 0;
    }
  }
  return { element, draw, isWide: width > WIDE };
}
