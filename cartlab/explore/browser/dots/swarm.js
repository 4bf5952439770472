// Where the dots go. Each stands at its score, and as near to the axis as the others allow.

import { clamp } from "../numbers.js";

/**
 * The cases that have one score. Piles are listed from the highest score to the lowest.
 * @typedef {object} Pile
 * @property {number} at 0 for the highest score and 1 for the lowest
 * @property {string} score
 * @property {number[]} sizes how many are positive, and how many negative
 */

/** @typedef {{pile: number, row: number, x: number, rise: number}} Dot */

const LARGEST = 22;
const SMALLEST = 3;
const LEGIBLE = 13; // Rather than make the dots smaller than this, the axis is stretched.

/**
 * The places nearest to those wanted that keep their order, their gaps and their limits.
 * @param {number[]} wanted
 * @param {number[]} gaps the least distance from each place to the one before it
 * @param {number} first
 * @param {number} last
 */
function spread(wanted, gaps, first, last) {
  let sum = 0;
  const offsets = gaps.map((gap) => {
    sum += gap;
    return sum;
  });
  // Without the gaps, only the order is left to keep: neighbours that break it share their mean.
  /** @type {{mean: number, size: number}[]} */
  const runs = [];
  for (const [at, place] of wanted.entries()) {
    const run = { mean: place - offsets[at], size: 1 };
    while (runs.length && runs[runs.length - 1].mean > run.mean) {
      const [{ mean, size }] = runs.splice(-1);
      run.mean = (run.mean * run.size + mean * size) / (run.size + size);
      run.size += size;
    }
    runs.push(run);
  }
  const means = runs.flatMap(({ mean, size }) => Array(size).fill(clamp(mean, first, last - sum)));
  return means.map((mean, at) => mean + offsets[at]);
}

/**
 * Add a dot to its row, at the lowest place where it touches no other.
 * @param {Dot[]} dots
 * @param {Omit<Dot, "rise">} dot
 * @param {number} pitch
 * @param {number} lowest
 */
function drop(dots, dot, pitch, lowest) {
  const near = dots.filter(({ row, x }) => row === dot.row && Math.abs(x - dot.x) < pitch - 0.01);
  const rests = near.map(({ x, rise }) => rise + Math.sqrt(pitch ** 2 - (x - dot.x) ** 2));
  /** @type {(rise: number) => boolean} */
  const isFree = (rise) =>
    rise >= lowest &&
    near.every((other) => Math.hypot(other.x - dot.x, other.rise - rise) > pitch - 0.01);
  dots.push({ ...dot, rise: Math.min(...[lowest, ...rests].filter(isFree)) });
}

/**
 * Lay out the dots at one size. Equal scores make a block, and crowded scores are moved apart.
 * @param {Pile[]} piles
 * @param {number} width
 * @param {number} height of one row
 * @param {number} pitch from the centre of one dot to the next
 * @param {boolean} isWhole
 */
function attempt(piles, width, height, pitch, isWhole) {
  const levels = Math.floor(height / pitch);
  const widths = piles.map(({ sizes }) => sizes.map((size) => Math.ceil(size / levels)));
  const halves = widths.map((columns) => ((Math.max(...columns) - 1) * pitch) / 2);
  const least = isWhole ? 1.7 * pitch : Math.max(2, (1.2 * pitch) / levels);
  const margin = isWhole ? Math.max(16, width / 20) : 20;
  const gaps = halves.map((half, at) => {
    const blocks = half + halves[at - 1];
    return at === 0 ? 0 : blocks ? blocks + (isWhole ? least : pitch + 3) : least;
  });
  const ends = [0, piles.length - 1].map((at) => Math.max(margin, halves[at] + pitch / 2 + 8));
  const span = width - ends[0] - ends[1];
  const wanted = piles.map(({ at }) => ends[0] + span * (piles.length > 1 ? at : 0.5));
  const places = spread(wanted, gaps, ends[0], width - ends[1]);
  /** @type {Dot[]} */
  const dots = [];
  for (const [pile, { sizes }] of piles.entries()) {
    for (const [row, size] of sizes.entries()) {
      const columns = widths[pile][row];
      for (let k = 0; k < size; k++) {
        const x = places[pile] + ((k % columns) - (columns - 1) / 2) * pitch;
        drop(dots, { pile, row, x }, pitch, Math.floor(k / columns) * pitch);
      }
    }
  }
  const fits =
    places[0] > ends[0] - 0.01 && dots.every(({ rise }) => rise + pitch <= height + 0.01);
  const slack = isWhole ? 1 : width / 40;
  const isEven = places.every((place, at) => Math.abs(place - wanted[at]) < slack);
  return { dots, places, halves, pitch, fits, isEven };
}

/**
 * The dots at the largest size that fits, and the places of scores and thresholds among them.
 * @param {Pile[]} piles
 * @param {number} width
 * @param {number} height of one row
 * @param {boolean} isWhole whether the scores are a few whole numbers
 */
export function swarm(piles, width, height, isWhole) {
  let plan = attempt(piles, width, height, LARGEST, isWhole);
  while (plan.pitch > SMALLEST && !(plan.fits && (plan.isEven || plan.pitch <= LEGIBLE)))
    plan = attempt(piles, width, height, plan.pitch - 1, isWhole);
  const { dots, places, halves, pitch } = plan;

  /**
   * The place of a score. The axis stretches with the piles, so its numbers stay true.
   * @param {number} at
   */
  function placeOf(at) {
    const next = piles.findIndex((pile) => pile.at >= at);
    if (next <= 0) return places[next ? places.length - 1 : 0];
    const part = (at - piles[next - 1].at) / (piles[next].at - piles[next - 1].at);
    return places[next - 1] + part * (places[next] - places[next - 1]);
  }

  /**
   * The place of a threshold: between the piles that it separates, and clear of them if it can be.
   * @param {{at: number, flagged: number}} stop
   */
  function lineAt({ at, flagged }) {
    if (flagged === 0) return 3;
    if (flagged === piles.length) return width - 3;
    const left = places[flagged - 1] + halves[flagged - 1];
    const right = places[flagged] - halves[flagged];
    const clear = Math.min(isWhole ? pitch : 2, (right - left) / 2);
    return clamp(placeOf(at), left + clear, right - clear);
  }
  return { dots, pitch, placeOf, lineAt };
}
