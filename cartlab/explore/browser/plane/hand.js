// What a finger, a mouse or the keyboard does on the plane, with each of the tools.

import { brief, clamp } from "../numbers.js";
import { onKeys, pointerIn } from "../page.js";
import { leafAt, leavesOf } from "./grow.js";
import { placeOf } from "./scales.js";
import { Words } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./criteria.js" */
/** @import { PlaneMap } from "./map.js" */

const REACH = 24; // pixels from a press to the point that it means
const SLIP = 10; // pixels that a tap may move
const STRIDE = 6; // pixels for each press of an arrow key

/** @type {Record<string, [axis: number, sign: number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

export class Hand {
  /** "cut", "move", "add", "relabel" or "remove" */
  tool = "cut";
  /** The feature that a dragged cut tests. */
  feature = 0;
  /** The class, or the target, of a new point. NaN while what is typed is no number. */
  label = 0;
  /** The number of the point being moved; -1 if there is none. */
  held = -1;
  /** @type {number[] | undefined} where the keyboard is pointing */
  cursor;
  /** What has just happened. */
  news = "";

  /**
   * @param {Board} board
   * @param {PlaneMap} map
   */
  constructor(board, map) {
    this.board = board;
    this.map = map;
    this.words = new Words(map.given, board);
  }

  /** @type {(tool: string, feature: number) => void} */
  take(tool, feature) {
    [this.tool, this.feature] = [tool, feature];
    if (tool === "cut") this.board.turn(feature);
  }

  keep() {
    if (!this.board.canKeep) return;
    this.news = this.words.kept();
    this.board.keep();
  }

  /** @param {number[]} place */
  nearest(place) {
    const [x, y] = this.map.pixels(place);
    const distances = this.board.now.points.map((point) => {
      const [u, v] = this.map.pixels(placeOf(point));
      return Math.hypot(u - x, v - y);
    });
    const least = Math.min(...distances);
    return least <= REACH ? distances.lastIndexOf(least) : -1;
  }

  /** @type {(place: number[], y: number) => Point} */
  pointAt(place, y) {
    return this.map.isStaircase ? { x: [place[0]], y: place[1] } : { x: place, y };
  }

  /** @param {Point} point */
  describe({ x, y }) {
    const label = this.map.given.classes[y] ?? brief(y);
    return `${label} at ${x.map((value) => brief(value, 6)).join(", ")}`;
  }

  /** @param {number[]} place */
  press(place) {
    this.news = "";
    if (this.tool !== "cut") {
      this.news = this.edit(place);
      return;
    }
    this.board.choose(leafAt(this.board.now.root, place));
    this.drag(place);
  }

  /**
   * Use a tool for points, and say what happened.
   * @param {number[]} place
   */
  edit(place) {
    const { board, tool } = this;
    const { points } = board.now;
    const { classes, most } = this.map.given;
    const at = this.nearest(place);
    const needsLabel = tool === "add" || tool === "relabel";
    if (needsLabel && Number.isNaN(this.label)) return "First type a number as the target.";
    if (tool === "add" && points.length >= most) return `The limit is ${most} points. Remove one.`;
    if (tool !== "add" && at < 0) return "There is no point here.";
    if (tool === "remove" && points.length === 1) return "The last point has to stay.";
    board.remember();
    if (tool === "move") {
      this.held = at;
      return `Holding ${this.describe(points[at])}.`;
    }
    if (tool === "remove") {
      board.regrow(points.toSpliced(at, 1));
      return `Removed ${this.describe(points[at])}.`;
    }
    if (tool === "add") {
      board.regrow([...points, this.pointAt(place, this.label)]);
      return `Added ${this.describe(board.now.points[points.length])}.`;
    }
    const y = classes.length ? (points[at].y + 1) % classes.length : this.label;
    board.regrow(points.with(at, { ...points[at], y }));
    return `Now ${this.describe(board.now.points[at])}.`;
  }

  /** @param {number[]} place */
  drag(place) {
    const { board, feature, held } = this;
    if (this.tool === "cut") {
      const [low, high] = this.map.boxes(board.now.root).get(board.chosen)?.[feature] ?? [];
      const threshold = clamp(place[feature], low, high);
      board.choose(board.chosen, { feature, threshold, byHand: true });
    } else if (held >= 0) {
      const point = this.pointAt(place, board.now.points[held].y);
      board.regrow(board.now.points.with(held, point));
      this.news = `Moved ${this.describe(point)}.`;
    }
  }

  release() {
    const { points } = this.board.now;
    // A point that was held and never moved leaves nothing to undo.
    if (this.held >= 0 && this.board.history.at(-1)?.points === points) this.board.history.pop();
    this.held = -1;
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey }) {
    const [axis, sign] = ARROWS[key] ?? [0, 0];
    const steps = sign * (shiftKey ? 10 : 1);
    const next = key.toLowerCase() === "n" ? (shiftKey ? -1 : 1) : 0;
    if (this.tool === "cut") this.keyOnCuts(axis, steps, next);
    else this.keyOnPoints(axis, steps, next);
  }

  /** @type {(axis: number, steps: number, next: number) => void} */
  keyOnCuts(axis, steps, next) {
    const { board } = this;
    const leaves = leavesOf(board.now.root);
    this.news = "";
    if (next) {
      const at = leaves.indexOf(board.chosen) + next;
      board.choose(leaves[(at + leaves.length) % leaves.length] ?? leaves[0]);
    } else if (steps) {
      this.feature = this.map.isStaircase ? 0 : axis;
      board.nudge(this.feature, steps);
    } else this.keep();
  }

  /** @type {(axis: number, steps: number, next: number) => void} */
  keyOnPoints(axis, steps, next) {
    const { points } = this.board.now;
    const cursor = this.cursor ?? placeOf(points[0]);
    this.cursor = cursor;
    if (next) {
      this.release();
      const places = points.map(placeOf).sort((a, b) => next * (a[0] - b[0] || a[1] - b[1]));
      const beyond = places.find(([u, v]) => next * (u - cursor[0] || v - cursor[1]) > 0);
      this.cursor = beyond ?? places[0];
      this.news = `On ${this.describe(points[this.nearest(this.cursor)])}.`;
    } else if (steps) {
      const pixel = this.map.pixels(cursor)[axis] + STRIDE * (axis ? -steps : steps);
      this.cursor = cursor.with(axis, this.map.axes[axis].value(pixel));
      this.news = `At ${this.cursor.map((value) => brief(value, 6)).join(", ")}.`;
      this.drag(this.cursor);
    } else if (this.held >= 0) {
      this.release();
      this.news = "The point is put down.";
    } else this.press(cursor);
  }
}

/**
 * Have the picture's events drive a hand, and call `changed` after each.
 * @param {Hand} hand
 * @param {() => void} changed
 */
export function listen(hand, changed) {
  const { picture } = hand.map;
  /** @param {PointerEvent} event */
  const placeUnder = (event) => hand.map.place(pointerIn(picture, event));
  const isDragTool = () => hand.tool === "cut" || hand.tool === "move";
  let start = [0, 0];
  picture.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    start = [event.clientX, event.clientY];
    hand.release();
    hand.cursor = undefined;
    if (isDragTool()) hand.press(placeUnder(event));
    changed();
  });
  // A finger that holds a cut or a point drags it. Any other finger scrolls the page.
  picture.addEventListener(
    "touchstart",
    (event) => (hand.tool === "cut" || hand.held >= 0) && event.preventDefault(),
    { passive: false },
  );
  picture.addEventListener("pointermove", (event) => {
    if (!picture.hasPointerCapture(event.pointerId) || !isDragTool()) return;
    hand.drag(placeUnder(event));
    changed();
  });
  // The other tools wait until the press has turned out to be a tap, and no swipe.
  picture.addEventListener("pointerup", (event) => {
    if (!picture.hasPointerCapture(event.pointerId) || isDragTool()) return;
    if (Math.hypot(event.clientX - start[0], event.clientY - start[1]) > SLIP) return;
    hand.press(placeUnder(event));
    changed();
  });
  picture.addEventListener("lostpointercapture", () => {
    hand.release();
    changed();
  });
  onKeys(picture, /^(Arrow.*|Enter| |n|N)$/, (event) => {
    hand.key(event);
    changed();
  });
}
