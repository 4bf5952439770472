// Compares what the reader gave with a variant's answer and its known mistakes.

import { readNumber } from "./reading.js";

/**
 * @typedef {{ value: number | string, tolerance: number, says: string }} Target
 * @typedef {{ text: string, instruction: string, choices: string[], whole: boolean,
 *   answer: Target, mistakes: Target[], solution: string }} Variant
 * @typedef {{ name: string, chapter: number, title: string, variants: Variant[] }} Kind
 * @typedef {{ outcome: "right" | "wrong" | "again", message: string }} Verdict
 */

/**
 * Return the verdict on a value if it is the answer or a known mistake.
 * @param {Variant} variant
 * @param {number | string} value
 * @returns {Verdict | undefined}
 */
function recognise({ answer, mistakes }, value) {
  const found = [answer, ...mistakes].find((target) =>
    typeof value === "string"
      ? value === target.value
      : Math.abs(value - Number(target.value)) <= target.tolerance + 1e-9,
  );
  if (found === answer) return { outcome: "right", message: "Right." };
  return found && { outcome: "wrong", message: `Not right. ${found.says}` };
}

/**
 * Judge a choice, or a typed number. The outcome "again" is neither right nor wrong.
 * @param {Variant} variant
 * @param {string} given
 * @returns {Verdict}
 */
export function judge(variant, given) {
  /** @type {(message: string) => Verdict} */
  const again = (message) => ({ outcome: "again", message });
  if (variant.choices.length) return recognise(variant, given) ?? again("Choose an answer first.");
  const typed = readNumber(given, variant.whole);
  if ("again" in typed) return again(typed.again);
  if (variant.whole && typed.percent) return again("This answer is a count, not a percentage.");
  const verdict = recognise(variant, typed.value);
  if (verdict?.outcome === "right") return verdict;
  const error = Math.abs(typed.value - Number(variant.answer.value));
  // 0.4 for 0.375, or 0.66 for 2/3, may be the right answer with too few digits. But a known
  // mistake is named, unless the right answer rounds to it.
  const near = (verdict ? 0.5 + 1e-9 : 1) * 10 ** -typed.places;
  if (!variant.whole && typed.places > 0 && error < near) {
    return again("That has too few digits to judge. Give more decimal places, even if they are 0.");
  }
  if (verdict) return verdict;
  if (
    !variant.whole &&
    !typed.percent &&
    typed.value > 1 &&
    recognise(variant, typed.value / 100)
  ) {
    return again("Is that a percentage? Then add the % sign.");
  }
  return { outcome: "wrong", message: "Not right. Compare your steps with the solution." };
}
