// Reads a typed number. What cannot be read, or could be read in two ways, is asked for again.

/**
 * `places` is the number of decimal places that were typed: Infinity for an exact fraction.
 * @typedef {{ value: number, places: number, percent: boolean }} Typed
 * @typedef {{ again: string }} Unread
 */

const EXAMPLES = "Type one number, such as 3/8, 0.375 or 37.5%.";

/**
 * Read digits with a decimal point or a decimal comma, and perhaps with groups of thousands.
 * @param {string} text
 * @param {boolean} whole whether the question asks for a count
 * @returns {Typed | Unread}
 */
function readDecimal(text, whole) {
  // 1,200 is 1.2 in much of the world. And where a count is wanted, 1.200 may be 1200.
  if ((whole ? /^[1-9]\d{0,2}[.,]\d{3}$/ : /^[1-9]\d{0,2},\d{3}$/).test(text)) {
    const [before, after] = text.split(/[.,]/);
    const decimal = whole ? `${before}.${after}0` : `${before}.${after}`;
    return { again: `That can be read in two ways. Type ${before}${after} or ${decimal}.` };
  }
  const grouped = /^[1-9]\d{0,2}([ ,.'])\d{3}(\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(text);
  const isGrouped = grouped && !/^\d+\.\d+$/.test(text);
  const plain = (isGrouped ? text.replaceAll(grouped[1], "") : text).replace(",", ".");
  if (!/^(\d+\.?\d*|\.\d+)$/.test(plain)) return { again: `I cannot read that. ${EXAMPLES}` };
  return { value: Number(plain), places: plain.split(".")[1]?.length ?? 0, percent: false };
}

/**
 * Read a decimal number, a fraction or a percentage.
 * @param {string} typed
 * @param {boolean} whole whether the question asks for a count
 * @returns {Typed | Unread}
 */
export function readNumber(typed, whole) {
  // NFKC turns the wide digits of East Asian keyboards into plain ones.
  const text = typed.normalize("NFKC").replaceAll("−", "-").replaceAll("。", ".").trim();
  if (text === "") return { again: EXAMPLES };
  if (/\d\p{No}/u.test(typed)) return { again: `I cannot read that. ${EXAMPLES}` }; // 1½, 10²
  const [, sign, body, percent] = /^([+-]?)\s*(.*?)\s*(%?)$/s.exec(text) ?? [];
  const parts = body.split(/\s*[/⁄÷]\s*/).map((part) => readDecimal(part, whole));
  const [top, bottom = { value: 1 }] = parts;
  if ("again" in top) return top;
  if ("again" in bottom) return bottom;
  const value = ((sign === "-" ? -1 : 1) * top.value) / bottom.value / (percent ? 100 : 1);
  if (parts.length > 2 || !Number.isFinite(value)) {
    return { again: `That is not a number that I can use. ${EXAMPLES}` };
  }
  const places = parts.length === 2 ? Infinity : top.places + (percent ? 2 : 0);
  return { value, places, percent: percent !== "" };
}
