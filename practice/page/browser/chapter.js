// The program of a chapter's page. Its questions are loaded only when the drills come near.

import { loadChapter, NOT_LOADED } from "./bank.js";
import { startDrills } from "./drilling.js";
import { button, buttonRow, element } from "./elements.js";

/** @param {HTMLElement} root */
async function openDrills(root) {
  root.textContent = "Loading the drills…";
  const chapter = await loadChapter(Number(root.dataset.chapter)).catch(() => undefined);
  if (chapter) return startDrills(root, chapter.kinds);
  const retry = buttonRow(button("Try again", () => openDrills(root)));
  root.replaceChildren(element("p", { role: "alert" }, NOT_LOADED), retry);
}

const drills = document.querySelector(".cartlab-drills");
if (drills instanceof HTMLElement) {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      openDrills(drills);
    },
    { rootMargin: "800px" },
  );
  // A keyboard or a screen reader can come here with no scrolling.
  drills.replaceChildren(button("Load the drills", () => openDrills(drills)));
  watcher.observe(drills);
}
