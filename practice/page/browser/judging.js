// Compares what the reader gave with a part's answer and its known mistakes.

import { readAnswer } from "./reading.js";

/** @import { Part, Target } from "./bank.js" */

/**
 * The outcome "again" is neither right nor wrong: a drill asks once more.
 * @typedef {{ outcome: "right" | "wrong" | "again", message: string }} Verdict
 */

const EXAMPLES = "Type a number or a calculation, such as 0.375, 37.5% or 3/(3+5).";

/** @type {(target: Target, value: number | string) => boolean} */
function isNear(target, value) {
  if (typeof value === "string") return value === target.value;
  return Math.abs(value - Number(target.value)) <= target.tolerance + 1e-9;
}

/**
 * Return the first of the targets that a choice, or any reading of a typed number, matches.
 * @param {Target[]} targets
 * @param {string} given
 */
export function recognise(targets, given) {
  const typed = readAnswer(given).map(({ value }) => value);
  return targets.find((target) =>
    (typeof target.value === "string" ? [given] : typed).some((value) => isNear(target, value)),
  );
}

/**
 * Say why a typed text is no answer at all. This tells nothing about the right answer.
 * @param {Part} part
 * @param {string} given
 */
export function complaint(part, given) {
  if (part.choices.length) return given ? "" : "Choose an answer first.";
  const [typed] = readAnswer(given);
  if (!typed) return given.trim() ? `I cannot read that. ${EXAMPLES}` : EXAMPLES;
  return part.whole && typed.percent ? "This answer is a count, not a percentage." : "";
}

/**
 * @param {Part} part
 * @param {string} given
 * @returns {Verdict}
 */
export function judge(part, given) {
  /** @type {(message: string) => Verdict} */
  const again = (message) => ({ outcome: "again", message });
  /** @type {(message: string) => Verdict} */
  const wrong = (message) => ({ outcome: "wrong", message: `Not right. ${message}` });
  if (complaint(part, given)) return again(complaint(part, given));
  const targets = [part.answer, ...part.mistakes];
  let found = recognise(targets, given);
  if (found === part.answer) return { outcome: "right", message: "Right." };
  if (!part.choices.length && !part.whole) {
    const [{ value, places, percent }] = readAnswer(given);
    const unit = places < part.places ? 10 ** -places : 0;
    const off = (/** @type {Target} */ target) => Math.abs(value - Number(target.value)) / unit;
    // 0.4 for 0.375, or 0.66 for 2/3, may be the right answer with too few digits. But a known
    // mistake is named, unless the right answer rounds to it.
    const mayBeRight = places > 0 || (!found && value > 1);
    if (mayBeRight && off(part.answer) < (found ? 0.5 + 1e-9 : 1 - 1e-9)) {
      return again(`That has too few decimal places. Give ${part.places}, even if they are 0.`);
    }
    if (!found && !percent && value > 1 && targets.some((each) => isNear(each, value / 100))) {
      return again("That looks like a percentage. A percentage needs the % sign.");
    }
    if (places > 1) found ??= part.mistakes.find((mistake) => off(mistake) <= 0.5 + 1e-9);
  }
  return wrong(found?.says ?? "Compare your steps with the solution.");
}
