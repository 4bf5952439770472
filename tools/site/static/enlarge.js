// A tap on a figure, or Enter or Space, shows it larger. A second tap or Escape closes it.
// An explorer is enlarged whole, with its controls.

(() => {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "book-enlarged",
    ariaLabel: "Enlarged figure",
    innerHTML: '<button type="button">Close</button><div tabindex="0" autofocus></div>',
  });
  const frame = /** @type {HTMLElement} */ (dialog.lastElementChild);
  dialog.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("img, :not(form *)")) dialog.close();
  });
  // Sphinx uses Escape to clear its search highlights, and would stop it from closing the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);

  /** @param {HTMLImageElement} figure */
  function enlargeFigure(figure) {
    const picture = Object.assign(new Image(), { src: figure.src, alt: figure.alt });
    frame.replaceChildren(picture);
    dialog.showModal();
    const shape = figure.width / figure.height;
    const filling = Math.min(frame.clientWidth, (frame.clientHeight - 1) * shape);
    const width = Math.max(filling, Number(figure.getAttribute("width")), 1.5 * figure.width);
    picture.style.cssText = `width: ${width}px; aspect-ratio: ${shape}`;
    // A tree is read from its root, in the middle, and other figures from the left.
    frame.scrollTo(figure.alt.includes("Decision tree:") ? (width - frame.clientWidth) / 2 : 0, 0);
  }

  /** @param {HTMLElement} explorer @param {HTMLImageElement} figure */
  function enlargeExplorer(explorer, figure) {
    const room = document.createElement("div");
    room.style.height = `${explorer.getBoundingClientRect().height}px`;
    explorer.replaceWith(room);
    frame.replaceChildren(explorer);
    dialog.showModal();
    explorer.querySelector("input")?.focus();
    const putBack = () => {
      room.replaceWith(explorer);
      figure.focus({ preventScroll: true });
    };
    dialog.addEventListener("close", putBack, { once: true });
  }

  /** @param {HTMLImageElement} figure @param {Event} event */
  function enlarge(figure, event) {
    if (dialog.open) return;
    event.preventDefault();
    const explorer = figure.closest(".cartlab-explorer");
    if (explorer instanceof HTMLElement) enlargeExplorer(explorer, figure);
    else enlargeFigure(figure);
  }

  for (const figure of document.querySelectorAll(".bd-article img")) {
    if (!(figure instanceof HTMLImageElement) || figure.closest("a, .cartlab-drills")) continue;
    Object.assign(figure, { tabIndex: 0, role: "button", ariaHasPopup: "dialog" });
    figure.addEventListener("click", (event) => enlarge(figure, event));
    figure.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") enlarge(figure, event);
    });
  }
})();
