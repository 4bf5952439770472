// A tap on a figure, or Enter or Space, shows it larger. A second tap or Escape closes it.

(() => {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "book-enlarged",
    ariaLabel: "Enlarged figure",
  });
  dialog.addEventListener("click", () => dialog.close());
  // Sphinx uses Escape to clear its search highlights, and would stop it from closing the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);

  /** @param {HTMLImageElement} figure */
  function enlarge(figure) {
    dialog.innerHTML = '<button type="button">Close</button><div tabindex="0" autofocus></div>';
    const picture = Object.assign(new Image(), { src: figure.src, alt: figure.alt });
    const fullSize = Number(figure.getAttribute("width")) || Number.parseFloat(figure.style.width);
    picture.style.width = `${Math.max(fullSize || figure.naturalWidth, 1.5 * figure.width)}px`;
    const frame = /** @type {HTMLElement} */ (dialog.lastElementChild);
    frame.append(picture);
    dialog.showModal();
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }

  for (const figure of document.querySelectorAll(".bd-article img")) {
    if (!(figure instanceof HTMLImageElement) || figure.closest("a, .cartlab-drills")) continue;
    Object.assign(figure, { tabIndex: 0, role: "button", ariaHasPopup: "dialog" });
    figure.addEventListener("click", () => enlarge(figure));
    figure.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      enlarge(figure);
    });
  }
})();
