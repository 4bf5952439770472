// Starts reveal.js, in the long or the short lecture, and makes each picture fill its room.

(() => {
  const { Reveal, RevealNotes } = /** @type {any} */ (window);

  if (new URLSearchParams(location.search).has("short")) {
    for (const slide of document.querySelectorAll("section.drop")) slide.remove();
  }

  let seconds = 0;
  for (const slide of document.querySelectorAll("section")) {
    seconds += Number(slide.dataset.timing);
    slide.querySelector(".until")?.append(`, until minute ${seconds / 60}`);
  }

  const MOST_ZOOM = 2.4; // More would make a small table larger than the headline.
  for (const frame of document.querySelectorAll(".frame")) {
    const picture = /** @type {HTMLElement} */ (frame.firstElementChild);
    const observer = new ResizeObserver(() => {
      const across = frame.clientWidth / picture.offsetWidth;
      const down = frame.clientHeight / picture.offsetHeight;
      picture.style.scale = String(Math.min(across, down, MOST_ZOOM));
    });
    observer.observe(frame);
    observer.observe(picture);
  }

  // reveal.js leaves the keys to a slider that has the focus. Escape gives them back, as it does
  // in a workbench.
  for (const explorer of document.querySelectorAll("form")) {
    explorer.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    });
  }

  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    display: "flex",
    transition: "none",
    hash: true,
    hashOneBasedIndex: true,
    slideNumber: "c/t",
    controlsTutorial: false,
    scrollActivationWidth: null,
    // Every slide is laid out from the start, so that its picture has a size when it is printed.
    viewDistance: Infinity,
    mobileViewDistance: Infinity,
    plugins: [RevealNotes],
  });
})();
