// Digits as people type them, in any country.

/**
 * The text with plain digits and signs, where an East Asian keyboard types wide ones.
 * @param {string} typed
 */
export function plainText(typed) {
  // NFKC alone would turn 10² into 102, and 1½ into 11/2.
  const guarded = typed.replace(/\p{No}/gu, "?");
  return guarded.normalize("NFKC").replaceAll("−", "-").replaceAll("。", ".").trim();
}

/**
 * The digits with a decimal point, read with their one mark as the decimal mark, and read with
 * marks between the thousands. "0,375" has only the first reading, and "48,200" has both.
 * @param {string} digits
 * @returns {{decimal?: string, grouped?: string}}
 */
export function readingsOf(digits) {
  const groups = /^[1-9]\d{0,2}([ ,.'])\d{3}(\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(digits);
  return {
    decimal: /^(\d+[.,]?\d*|[.,]\d+)$/.test(digits) ? digits.replace(",", ".") : undefined,
    grouped: groups ? digits.replaceAll(groups[1], "").replace(",", ".") : undefined,
  };
}
