// Shows the frame that the controls select, from those that Explorer.page() wrote above this script.

/**
 * @typedef {object} Frames
 * @property {string[][]} captions for each slider, the text at each of its positions
 * @property {[number[], string][]} frames for each setting, its pictures and its readout as HTML
 */

(() => {
  /** The script .cartlab-pictures sets `pictures`, as data URLs. */
  const root = /** @type {HTMLElement & {pictures?: string[]}} */ (
    document.currentScript?.parentElement
  );
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  /** @type {Frames} */
  const { captions, frames } = JSON.parse(part("[type='application/json']").textContent);
  const form = /** @type {HTMLFormElement} */ (part("form"));
  const [panels, readout] = [part(".cartlab-panels"), part(".cartlab-readout")];

  function chosen() {
    const positions = [...new FormData(form).values()].map(Number);
    return positions.reduce((frame, at, i) => frame * captions[i].length + at, 0);
  }
  const first = chosen();

  /** The website keeps the pictures in a file. A page that is opened from a file may not fetch. */
  function load() {
    if (root.pictures || root.querySelector("script[src]")) return;
    const script = document.createElement("script");
    script.src = part(".cartlab-pictures").dataset.src ?? "";
    script.onload = show;
    script.onerror = () => {
      script.remove();
      if (chosen() === first) return;
      readout.textContent = "The pictures did not load. Check your connection, and try again.";
    };
    root.append(script);
  }

  function show() {
    for (const output of form.querySelectorAll("output")) {
      const slider = /** @type {HTMLInputElement} */ (output.previousElementSibling);
      output.textContent = captions[Number(slider.name)][slider.valueAsNumber];
      slider.setAttribute("aria-valuetext", output.textContent);
    }
    const [shown, numbers] = frames[chosen()];
    readout.innerHTML = numbers;
    const { pictures } = root;
    panels.ariaBusy = String(!pictures && chosen() !== first);
    if (pictures) {
      for (const [i, image] of panels.querySelectorAll("img").entries()) {
        image.src = pictures[shown[i]];
      }
    } else if (chosen() !== first) load();
  }

  // Keep room for the longest numbers, so that nothing changes size while a slider is dragged.
  const spacer = frames.map(([, numbers]) => numbers).sort((a, b) => b.length - a.length)[0];
  readout.insertAdjacentHTML("afterend", `<div class="cartlab-spacer">${spacer}</div>`);

  form.addEventListener("input", show);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const approach of ["pointerover", "focusin"]) {
    part(".cartlab-controls").addEventListener(approach, load);
  }
  // Going back to a page restores its controls without an input event, just after it is shown.
  window.addEventListener("pageshow", () => setTimeout(show));
  show();
})();
