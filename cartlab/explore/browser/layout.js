// Where the boxes of a tree go. Two branches stand as close together as their outlines allow.

/**
 * One node of a diagram.
 * @typedef {object} Card
 * @property {string[]} lines
 * @property {number} width
 * @property {Card[]} children none or two
 * @property {string} colour of the prediction; empty if the node asks a question
 * @property {Record<string, string | number | boolean>} attributes
 * @property {string} title the node in full
 */

/** @typedef {{card: Card, x: number, y: number, depth: number, parent?: Place}} Place */

const GAP = 5;
export const LINE = 13;

/**
 * The places of a branch with its top at x = 0, and its left and right edge at each depth.
 * @param {Card} card
 * @param {number} depth
 * @param {number} pitch
 * @returns {{places: Place[], left: number[], right: number[]}}
 */
function outline(card, depth, pitch) {
  const top = { card, x: 0, y: 0, depth };
  const shape = { places: [top], left: [-card.width / 2], right: [card.width / 2] };
  if (card.children.length === 0) {
    // A tall leaf reaches down to the next level's lines, so it takes room on that level too.
    if (heightOf(card) + GAP > pitch)
      for (const edge of [shape.left, shape.right]) edge.push(edge[0]);
    return shape;
  }
  const [first, second] = card.children.map((child) => outline(child, depth + 1, pitch));
  const overlaps = first.right.map((edge, level) => edge - (second.left[level] ?? Infinity));
  const half = (Math.max(...overlaps) + GAP) / 2;
  for (const branch of [first, second]) {
    const shift = branch === first ? -half : half;
    branch.places[0].parent = top;
    for (const place of branch.places) place.x += shift;
    shape.places.push(...branch.places);
    for (const [level, edge] of branch.left.entries()) {
      shape.left[level + 1] ??= edge + shift;
      shape.right[level + 1] = branch.right[level] + shift;
    }
  }
  return shape;
}

/** @type {(card: Card) => number} */
export const heightOf = (card) => card.lines.length * LINE + 5;

/**
 * The places of the cards with `pitch` from one level to the next, and the size of the whole.
 * @param {Card} root
 * @param {number} pitch
 * @param {number} [clearance] if given, a level grows to leave this much below its tallest question
 */
export function arrange(root, pitch, clearance = -Infinity) {
  const { places, left, right } = outline(root, 0, pitch);
  const start = Math.min(...left) - GAP;
  const tops = [0];
  for (const depth of left.keys()) {
    const level = places.filter((place) => place.depth === depth && place.card.children.length);
    tops.push(
      tops[depth] + Math.max(pitch, ...level.map(({ card }) => heightOf(card) + clearance)),
    );
  }
  for (const place of places) [place.x, place.y] = [place.x - start, tops[place.depth]];
  const height = Math.max(...places.map(({ card, y }) => y + heightOf(card))) + 6;
  return { places, width: Math.max(...right) + GAP - start, height };
}
