// Numbers as text. The decimal mark is a point in every locale, as it is in the book and in Python.

import { plainText, readingsOf } from "./digits.js";

/** Two scores that differ by less than this fraction of their size are equal, as in cartlab. */
export const TIE = 1e-9;

const THOUSANDS = new Intl.NumberFormat("en");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Three decimals. NaN is "undefined", and a small number never looks like zero.
 * @param {number} value
 */
export function rounded(value) {
  if (Number.isNaN(value)) return "undefined";
  if (value !== 0 && Math.abs(value) < 0.001) return brief(value, 2);
  // An odd number of sixteenths lies exactly halfway, and Python then takes the even digit.
  const halfway = Math.abs(value * 16) % 2 === 1;
  return (halfway ? Math.round(value * 500) / 500 : value).toFixed(3);
}

/**
 * At most so many significant digits.
 * @param {number} value
 */
export function brief(value, digits = 4) {
  const short = Number(value.toPrecision(digits));
  return Math.abs(short) >= 1e9 && digits < 10 ? short.toExponential() : String(short);
}

/**
 * A whole number, with commas between the thousands.
 * @param {number} value
 */
export function whole(value) {
  return THOUSANDS.format(Math.round(value));
}

/**
 * A count with its noun: "1 cut", "2 cuts".
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

/**
 * @param {string} text digits with no sign, and perhaps an exponent
 * @param {boolean} isCount
 */
function readUnsigned(text, isCount) {
  const [digits, exponent] = text.split(/(?=e[-+]?\d+$)/i);
  const { decimal, grouped } = readingsOf(digits);
  if (!decimal || !grouped) return Number(`${decimal ?? grouped}${exponent ?? ""}`);
  // The workbenches themselves write 48,200 for a count and 48.200 for any other number.
  if (digits.includes(",") !== isCount) return Number.NaN;
  return Number(`${isCount ? grouped : decimal}${exponent ?? ""}`);
}

/**
 * The number that was typed, or NaN. It may be written as 0.375, 0,375, 3/8, 37.5% or 3.75e-1.
 * @param {string} typed
 * @param {boolean} isCount if so, 48,200 is 48200; if not, it is NaN, and `twoReadings` says why
 */
export function readNumber(typed, isCount = false) {
  const [, sign, body, percent] = /^([-+]?)\s*(.*?)\s*(%?)$/s.exec(plainText(typed)) ?? [];
  const parts = body.split(/\s*\/\s*/).map((part) => readUnsigned(part, isCount));
  const value = ((sign === "-" ? -1 : 1) * parts[0]) / (parts[1] ?? 1);
  if (parts.length > 2 || !Number.isFinite(value)) return Number.NaN;
  // Division alone would make 0.7% into 0.006999999999999999, on the wrong side of a threshold.
  return percent ? Number((value / 100).toPrecision(15)) : value;
}

/**
 * What to tell the reader if `readNumber` refused a text that has two readings; otherwise empty.
 * @param {string} typed
 */
export function twoReadings(typed) {
  const text = plainText(typed);
  const [, sign, digits] = /^([-+]?)(.*)$/s.exec(text) ?? [];
  const { decimal, grouped } = readingsOf(digits);
  if (!decimal || !grouped) return "";
  return `${text} can be read in two ways. Type ${sign}${grouped} or ${sign}${Number(decimal)}.`;
}
