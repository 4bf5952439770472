// Reads a typed number, or a sum such as 13/(13+12). Nothing that is typed is ever run as code.

import { plainText, readingsOf } from "../../../cartlab/explore/browser/digits.js";

/**
 * `places` is the number of decimal places that were typed: Infinity for a sum, which is exact.
 * @typedef {{ value: number, places: number, percent: boolean }} Typed
 */

/** @type {Record<string, string>} Signs as the solutions print them, and as keyboards have them. */
const SIGNS = {
  "²": "^2",
  "³": "^3",
  "₂": "2",
  "×": "*",
  "·": "*",
  "÷": "/",
  "⁄": "/",
  "√": "sqrt",
};
const FUNCTIONS = new Map([
  ["sqrt", Math.sqrt],
  ["log2", Math.log2],
  ["ln", Math.log],
  ["exp", Math.exp],
]);
const TOKEN = /sqrt|log2|ln|exp|[\d.,](?:[\d.,']| (?=\d))*|\S/g;

/**
 * Return the value of the tokens, with the usual order of operations, or NaN.
 * @param {string[]} tokens
 * @param {(digits: string) => number} asNumber
 */
function calculate(tokens, asNumber) {
  let at = 0;
  const take = (/** @type {string} */ sign) => tokens[at] === sign && ++at > 0;

  /** @returns {number} */
  function sum() {
    let value = product();
    for (;;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }
  function product() {
    let value = factor();
    for (;;) {
      if (take("*") || take("x")) value *= factor();
      else if (take("/")) value /= factor();
      else return value;
    }
  }
  /** @returns {number} */
  function factor() {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    const value = atom() / (take("%") ? 100 : 1);
    return take("^") ? value ** factor() : value;
  }
  /** @returns {number} */
  function atom() {
    const token = tokens[at++] ?? "";
    const apply = FUNCTIONS.get(token);
    if (apply) return apply(atom());
    if (token !== "(") return asNumber(token);
    const value = sum();
    return take(")") ? value : Number.NaN;
  }

  const value = sum();
  return at === tokens.length ? value : Number.NaN;
}

/**
 * Return each way to read the text: none if it is not a number, and two for 10,125.
 * @param {string} typed
 * @returns {Typed[]}
 */
export function readAnswer(typed) {
  const plain = plainText(typed.replace(/./gu, (sign) => SIGNS[sign] ?? sign));
  // In "13/25 = 0.52", the answer is what comes last.
  const text = plain
    .toLowerCase()
    .replaceAll("**", "^")
    .replace(/^.*[=≈]/s, "");
  const tokens = text.match(TOKEN) ?? [];
  const single = /^\s*[+-]?\s*[\d ']*(?:[.,](\d*))?\s*(%?)$/.exec(text);
  const percent = text.endsWith("%");
  const places = single ? (single[1]?.length ?? 0) + (percent ? 2 : 0) : Infinity;
  const values = [
    calculate(tokens, (digits) => Number(readingsOf(digits).decimal ?? readingsOf(digits).grouped)),
    calculate(tokens, (digits) => Number(readingsOf(digits).grouped ?? readingsOf(digits).decimal)),
  ];
  return [...new Set(values)].filter(Number.isFinite).map((value) => ({ value, places, percent }));
}
