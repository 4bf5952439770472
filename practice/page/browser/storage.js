// Keeps a value in this browser, or only in this page where the browser refuses to store it.

/**
 * @template T
 * @param {string} key
 * @param {T} empty
 */
export function stored(key, empty) {
  let value = empty;
  let isKept = true;
  return {
    /** Return the value, as this page or another tab last wrote it. */
    read() {
      try {
        if (isKept) value = JSON.parse(localStorage.getItem(key) ?? "null") ?? empty;
      } catch {
        // Storage is switched off, or holds something else. Keep what this page knows.
      }
      return value;
    },
    /** @param {T} changed */
    write(changed) {
      value = changed;
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        isKept = false;
      }
    },
    isKept: () => isKept,
  };
}
