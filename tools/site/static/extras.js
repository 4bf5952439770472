// Opens an extra section when a link leads to it, and all of them from one switch.
// The browser itself opens a fold for a search in the page, and print.js for printing.

(() => {
  /** @type {HTMLDetailsElement[]} */
  const extras = Array.from(document.querySelectorAll("details.book-extra"));
  const everyExtra = document.querySelector(".book-extras button");
  if (!everyExtra) return;

  /** @param {string} hash */
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    const extra = extras.find((each) => each.parentElement?.contains(target));
    if (!extra || extra.open) return;
    extra.open = true;
    target?.scrollIntoView();
  }

  const areAllOpen = () => extras.every((extra) => extra.open);
  everyExtra.addEventListener("click", () => {
    const open = !areAllOpen();
    for (const extra of extras) extra.open = open;
  });

  for (const extra of extras) {
    extra.addEventListener("toggle", () => {
      everyExtra.textContent = areAllOpen() ? "Close all extras" : "Open all extras";
    });
    extra.previousElementSibling?.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLAnchorElement)) extra.open = !extra.open;
    });
    const entry = `.page-toc a[href="#${extra.parentElement?.id}"]`;
    document.querySelector(entry)?.classList.add("book-extra-entry");
  }

  // After Back, place.js opens what was open.
  const arrive = () => history.state?.place || reveal(location.hash);
  window.addEventListener("hashchange", arrive);
  // A link to the address that the page already has changes no hash.
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.href === location.href) reveal(link.hash);
  });
  arrive();
})();
