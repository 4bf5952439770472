// Marks whatever scrolls sideways with the sides on which there is more. screens.css shows them.
// Phones hide their scroll bars, so without a mark a cut number would look like a whole one.

(() => {
  const article = document.querySelector(".bd-article");
  if (!article) return;

  /** @param {HTMLElement} box */
  function mark(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    if (hidden > 1 && /auto|scroll/.test(getComputedStyle(box).overflowX)) {
      const sides = [box.scrollLeft > 1 && "left", box.scrollLeft < hidden - 1 && "right"];
      box.dataset.more = sides.filter(Boolean).join(" ");
      box.tabIndex = 0; // so that the arrow keys can scroll it
    } else if ("more" in box.dataset) {
      delete box.dataset.more;
      box.removeAttribute("tabindex");
    }
  }

  let request = 0;
  const markSoon = () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      for (const box of article.querySelectorAll("div")) mark(box);
      for (const box of article.querySelectorAll("pre")) mark(box);
    });
  };

  // The article changes size when the screen turns, a fold opens or the formulas are typeset.
  new ResizeObserver(markSoon).observe(article);
  new MutationObserver(markSoon).observe(article, { childList: true, subtree: true });
  article.addEventListener(
    "scroll",
    ({ target }) => target instanceof HTMLElement && mark(target),
    {
      capture: true,
    },
  );
})();
