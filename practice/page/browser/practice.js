// The program of the Practice page. The page shows one of its two sections, as its address says.

import { startDrills } from "./drilling.js";
import { element } from "./elements.js";
import { isSitting, startMock } from "./mock.js";

/** @import { Kind } from "./bank.js" */

const MODES = { drills: "Drills", "mock-exam": "Mock exam" };

/** @param {Kind[]} kinds */
function startPractice(kinds) {
  const modes = Object.entries(MODES).map(([id, name]) => {
    const section = /** @type {HTMLElement} */ (document.getElementById(id));
    const root = /** @type {HTMLElement} */ (section.querySelector(".cartlab-drills"));
    return { section, root, link: element("a", { href: `#${id}` }, name) };
  });
  const [drills, exam] = modes;

  /** @param {(typeof modes)[number]} shown */
  function showMode(shown) {
    for (const mode of modes) {
      mode.section.hidden = mode !== shown;
      mode.link.ariaCurrent = mode === shown ? "true" : null;
    }
  }
  const named = () => modes.find(({ link }) => link.hash === location.hash);
  /** @param {(typeof modes)[number]} mode */
  function switchTo(mode) {
    history.replaceState(null, "", mode.link.hash);
    showMode(mode);
  }

  const keepTo = startDrills(drills.root, kinds);
  startMock(exam.root, kinds, (some) => {
    switchTo(drills);
    keepTo("The sections from my mock exam", some);
  });
  for (const mode of modes) {
    // The jump to the section would scroll the switch off the screen.
    mode.link.onclick = (event) => {
      event.preventDefault();
      switchTo(mode);
    };
  }
  const links = modes.map(({ link }) => link);
  drills.section.before(
    element("nav", { className: "practice-modes", ariaLabel: "Mode" }, ...links),
  );
  window.addEventListener("hashchange", () => {
    const mode = named();
    if (mode) showMode(mode);
    mode?.section.scrollIntoView();
  });
  showMode(named() ?? (isSitting() ? exam : drills));
}

startPractice(Reflect.get(window, "cartlabKinds"));
