// A page prints in the light colours and with its answers and extras open. Then it is as it was.

(() => {
  /** @type {(() => void) | undefined} */
  let restore;

  window.addEventListener("beforeprint", () => {
    if (restore) return;
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    // Folded plotting code is not an answer, and print.css leaves it out.
    const folds = document.querySelectorAll(
      ".bd-article details:not([open], .tag_hide-input *, .cartlab-drills *)",
    );
    dataset.theme = "light";
    for (const picture of document.images) picture.loading = "eager";
    for (const fold of folds) fold.toggleAttribute("open", true);
    restore = () => {
      dataset.theme = theme;
      for (const fold of folds) fold.toggleAttribute("open", false);
      restore = undefined;
    };
  });
  window.addEventListener("afterprint", () => restore?.());
})();
