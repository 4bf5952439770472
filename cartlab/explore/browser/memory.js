// Keeps the reader's work while they follow a link and come back, or reload the page.

/** @param {string} text */
function hashOf(text) {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash.toString(36);
}

/**
 * Name a workbench by its data and its code, so that it is never given a state that does not fit.
 * @param {HTMLElement} root as Python wrote it
 */
export function identify(root) {
  const name = hashOf([...root.querySelectorAll("script")].map((each) => each.text).join(""));
  const twins = document.querySelectorAll(`[data-memory^="${name} "]`).length;
  root.dataset.memory = `${name} ${twins}`;
}

/**
 * Return the state that this workbench had when the reader left the page, if there is one.
 * It is given out once, so running a notebook's cell again starts afresh.
 * @template State
 * @param {HTMLElement} root
 * @param {() => State} state is called when the reader leaves, and returns what JSON can hold
 * @returns {State | undefined}
 */
export function remembered(root, state) {
  const key = `cartlab ${location.pathname} ${root.dataset.memory}`;

  /** @type {(use: (storage: Storage) => any) => any} */
  function stored(use) {
    try {
      return use(sessionStorage);
    } catch {
      return undefined; // Storage is forbidden or full. All else works without it.
    }
  }
  const forget = () => stored((storage) => storage.removeItem(key));
  function save() {
    if (!root.isConnected) return;
    const text = JSON.stringify(state());
    stored((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
  }
  // A phone may close a hidden page with no further event.
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : forget()));
  addEventListener("pagehide", save);
  const saved = stored((storage) => JSON.parse(storage.getItem(key) ?? "null") ?? undefined);
  forget();
  return saved;
}
