// Keeps each step's code in the browser. Later releases must go on reading these keys and fields.

/** @typedef {{code: string, passed: boolean}} Saved */

const PREFIX = "cartlab-lab:";

export class Store {
  /** The steps whose latest code is not stored, because storage is full or forbidden. */
  unsaved = new Set();

  /** @param {(isFailing: boolean) => void} tell */
  constructor(tell) {
    this.tell = tell;
    addEventListener("beforeunload", (event) => this.unsaved.size && event.preventDefault());
  }

  /**
   * @param {string} name
   * @returns {Saved | undefined}
   */
  read(name) {
    try {
      const saved = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
      return typeof saved?.code === "string" ? saved : undefined;
    } catch (error) {
      if (!(error instanceof SyntaxError)) this.tell(true);
      return undefined;
    }
  }

  /** @type {(name: string, saved: Saved) => void} */
  write(name, saved) {
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify(saved));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.add(name);
    }
    this.tell(this.unsaved.size > 0);
  }

  /**
   * Follow what another tab stores, so that old code in this tab never replaces it.
   * @param {string} name
   * @param {(saved: Saved) => void} update
   */
  follow(name, update) {
    const refresh = () => {
      const saved = this.read(name);
      if (saved && !this.unsaved.has(name)) update(saved);
    };
    addEventListener("storage", ({ key }) => key === PREFIX + name && refresh());
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  }
}
