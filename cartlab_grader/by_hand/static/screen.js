/** Put a view on the screen. */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
export function say(text) {
  byId("message").textContent = text;
}

// A long message makes the header taller, and the rubric must stay below it.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--top", `${contentRect.height}px`);
}).observe(byId("top"));

/** The question and the model answer stay open from one answer to the next. */
const isOpen = [false, false];
let reading = "";

function references() {
  return [...byId("reading").querySelectorAll("details")].filter((each) =>
    each.closest("#references"),
  );
}

/**
 * @param {import("./server.js").View} view
 * @param {boolean} isAnother Whether it shows another answer than before.
 */
export function draw(view, isAnother) {
  if (view.reading !== reading) {
    for (const [place, details] of references().entries()) isOpen[place] = details.open;
    reading = view.reading;
    byId("reading").innerHTML = reading;
    for (const [place, details] of references().entries()) details.open = isOpen[place];
  }
  byId("rubric").innerHTML = view.rubric;
  byId("panel").hidden = !view.answer;
  byId("progress").textContent = view.progress;
  byId("done").setAttribute("value", String(view.done));
  byId("fault").hidden = !view.fault;
  byId("fault").textContent = `grades.csv and the feedback are not up to date. ${view.fault}`;
  if (isAnother) {
    scrollTo(0, 0);
    byId("panel").scrollTo(0, 0);
  }
}

/** @param {number} line The line that the next key marks. */
export function pointAt(line) {
  for (const [place, item] of byId("rubric").querySelectorAll("[data-line]").entries()) {
    item.setAttribute("aria-current", String(place === line));
    if (place === line) item.scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} line */
export function typeMarks(line, start = "") {
  const box = byId("rubric").querySelector(`[data-line="${line}"] input`);
  if (!(box instanceof HTMLInputElement)) return;
  box.value = start;
  box.focus();
  say("Press Enter to save this mark. Esc cancels.");
}

export function toggleModelAnswer() {
  references().at(-1)?.toggleAttribute("open");
  references().at(-1)?.scrollIntoView({ block: "nearest" });
}

export function toggleHelp() {
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  if (help.open) help.close();
  else help.showModal();
}
