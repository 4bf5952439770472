// The mock exam's three stages. Every change is stored at once, so a reload loses nothing.

import { element } from "./elements.js";
import { resultsView } from "./mock-results.js";
import { setupForm } from "./mock-setup.js";
import { sittingView, timeUsed } from "./mock-sitting.js";
import { stored } from "./storage.js";

/** @import { Kind } from "./bank.js" */
/** @import { Mock } from "./mock-paper.js" */

const MOCK_KEY = "cartlab-mock-exam";
const TICK = 5; // seconds
const NOT_KEPT =
  "This browser does not let the page store anything, so a reload will lose this exam.";
const savedMock = stored(MOCK_KEY, /** @type {Mock | null} */ (null));

export function isSitting() {
  return savedMock.read()?.handedIn === false;
}

/**
 * @param {HTMLElement} root
 * @param {Kind[]} kinds
 * @param {(kinds: Kind[]) => void} drill
 */
export function startMock(root, kinds, drill) {
  let mock = savedMock.read();
  /** @type {string[]} the kinds of the exam before */
  let recent = [];

  /** @param {Mock | null} changed */
  function change(changed) {
    if (mock?.handedIn) recent = mock.items.map(({ kind }) => kind.name);
    mock = changed;
    savedMock.write(mock);
    show();
    const first = root.querySelector(".mock-heading, input:checked");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    root.scrollIntoView({ behavior: "instant" });
  }

  /** @param {string} question */
  const endIf = (question) => () => confirm(question) && change(null);

  /** @param {Mock} open */
  function view(open) {
    if (open.handedIn) {
      return resultsView(open, kinds, {
        drill,
        restart: endIf("Replace these results with a new exam?"),
      });
    }
    return sittingView(open, {
      save: () => savedMock.write(open),
      goTo: (at) => change({ ...open, at }),
      handIn: () => change({ ...open, handedIn: true }),
      abandon: endIf("Discard this exam and your answers?"),
    });
  }

  function show() {
    root.replaceChildren(
      ...(mock?.items?.length ? view(mock) : [setupForm(kinds, recent, change)]),
    );
    if (mock && !savedMock.isKept())
      root.append(element("p", { className: "mock-unread" }, NOT_KEPT));
  }

  // Only time in front of the exam counts, and in one window, if there are two.
  setInterval(() => {
    const clock = root.querySelector(".mock-time");
    if (!mock || !clock || !document.hasFocus() || root.offsetParent === null) return;
    mock.seconds += TICK;
    savedMock.write(mock);
    clock.textContent = timeUsed(mock);
  }, 1000 * TICK);
  // Without this, a second tab would write its older answers over the newer ones.
  const catchUp = () => {
    mock = savedMock.read();
    show();
  };
  window.addEventListener("storage", ({ key }) => key === MOCK_KEY && catchUp());
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  show();
}
