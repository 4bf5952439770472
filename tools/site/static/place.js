// Keeps the reader's place. A link lands on its section although formulas and drills above it
// arrive late, and Back or a reload returns to the same line, with the same folds open.

/** @typedef {{open: boolean[], section: string, top: number}} ReadersPlace */

(() => {
  const article = document.querySelector(".bd-article");
  if (!article || document.getElementById("search-results")) return;
  const SETTLING = 2000; // milliseconds after the page has loaded
  /** @type {HTMLDetailsElement[]} */
  const folds = Array.from(
    article.querySelectorAll("details:not(.cartlab-drills *, .cartlab-workbench *)"),
  );
  const sections = [...article.querySelectorAll("section[id]")];
  const loaded = new Promise((done) => window.addEventListener("load", done)).then(() =>
    Promise.all([Reflect.get(window, "MathJax")?.startup?.promise, document.fonts.ready]),
  );

  /** @type {ResizeObserver | undefined} */
  let holding;
  /**
   * Scroll now, and again whenever the page changes size, until it settles or the reader acts.
   * @param {() => void} scroll
   */
  function hold(scroll) {
    holding?.disconnect();
    const own = new ResizeObserver(scroll);
    own.observe(/** @type {Element} */ (article));
    holding = own;
    loaded.then(() => setTimeout(() => own.disconnect(), SETTLING));
  }
  for (const act of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(act, () => holding?.disconnect(), { capture: true, passive: true });
  }

  function arrive() {
    /** @type {ReadersPlace | undefined} */
    const place = history.state?.place;
    const target = document.getElementById(place?.section ?? location.hash.slice(1));
    if (!target) return;
    if (!place) return hold(() => target.scrollIntoView());
    for (const [at, fold] of folds.entries()) fold.open = place.open[at];
    hold(() => scrollBy(0, target.getBoundingClientRect().top - place.top));
  }

  function save() {
    const passed = sections.filter(
      (s) => s.checkVisibility() && s.getBoundingClientRect().top < 99,
    );
    const section = passed.at(-1) ?? sections[0];
    if (!section) return;
    const { top } = section.getBoundingClientRect();
    const place = { open: folds.map((fold) => fold.open), section: section.id, top };
    history.replaceState({ ...history.state, place }, "");
    history.scrollRestoration = "manual";
  }

  let timer = 0;
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, 200);
  };
  window.addEventListener("scroll", saveSoon);
  article.addEventListener("toggle", saveSoon, { capture: true });
  document.addEventListener("click", ({ target }) => {
    // A link to the address that the page already has keeps the state, and would look like Back.
    const isSame = target instanceof Element && target.closest("a")?.href === location.href;
    if (isSame) history.replaceState({ ...history.state, place: undefined }, "");
    else save();
  });
  window.addEventListener("popstate", arrive);
  arrive();
})();
