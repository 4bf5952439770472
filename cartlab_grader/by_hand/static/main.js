/** Connect keys and clicks to what a marker can do. */

import * as comments from "./comments.js";
import * as marking from "./marking.js";
import { say, toggleHelp, toggleReference } from "./screen.js";
import { leave } from "./server.js";
import { inTurn, isBusy } from "./turns.js";

const SAVE_AFTER_MS = 300;
const PAUSE_MS = 1000;

/** @type {Record<string, () => unknown>} By the name in a button's `data-action`. */
const ACTIONS = {
  previous: marking.goBack,
  next: () => marking.go("next"),
  left: () => marking.go("left"),
  overview: () => marking.go("overview"),
  undo: marking.undo,
  names: marking.toggleNames,
  keep: () => marking.settle("keep"),
  other: () => marking.settle("other"),
  help: toggleHelp,
};

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ...Object.fromEntries([..."0123456789"].map((each) => [each, () => marking.giveDigit(each)])),
  f: marking.giveFull,
  ".": marking.givePart,
  ",": marking.givePart,
  Delete: () => marking.give(null),
  ArrowUp: () => marking.chooseBy(-1),
  ArrowDown: () => marking.chooseBy(1),
  ArrowLeft: ACTIONS.previous,
  ArrowRight: ACTIONS.next,
  Enter: ACTIONS.left,
  Backspace: ACTIONS.undo,
  z: ACTIONS.undo,
  n: ACTIONS.names,
  o: ACTIONS.overview,
  k: ACTIONS.keep,
  u: ACTIONS.other,
  "?": ACTIONS.help,
  c: comments.begin,
  r: startSearch,
  q: () => toggleReference(0),
  m: () => toggleReference(1),
};

function startSearch() {
  comments.search.focus();
  // Otherwise the words of the search would be taken for keys.
  if (!field()) throw new Error("There is no comment to reuse yet. Press C to type one.");
}

/** Return the box that is being typed in, if any. */
function field() {
  const active = document.activeElement;
  return active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement
    ? active
    : null;
}

/**
 * Return the name in KEYS. A keyboard for French or Korean has other signs on the same keys.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  if (name in KEYS || /^[a-z]$/.test(name) || shiftKey) return name;
  return /^(?:Digit|Key)(.)$/.exec(code)?.[1].toLowerCase() ?? name;
}

/**
 * Leave a box. Return what must then be saved.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {boolean} isAccepted
 * @returns {() => unknown}
 */
function finish(box, isAccepted) {
  if (box === comments.search) {
    const chosen = comments.endSearch();
    return () => isAccepted && marking.reuse(chosen);
  }
  const text = box.value;
  if (box !== comments.box) box.value = box.defaultValue;
  box.blur();
  if (box === comments.box) return () => marking.saveComment().then(marking.refresh);
  return () => (isAccepted ? marking.giveTyped(text) : say(""));
}

let lastStray = Number.NEGATIVE_INFINITY;

/** @param {string} name After a letter that means nothing, no key counts until typing pauses. */
function refuseStrayText(name) {
  const isUnknown = /^[a-z]$/.test(name) && !(name in KEYS);
  if (!isUnknown && performance.now() - lastStray > PAUSE_MS) return;
  lastStray = performance.now();
  throw new Error("To type a comment, first press C. Press ? to see the keys.");
}

/**
 * Act on a key in its turn. An earlier key may have opened a box since this one was pressed.
 * @param {string} key
 * @param {string} name
 */
function press(key, name) {
  const box = field();
  if (!box) {
    refuseStrayText(name);
    return KEYS[name]?.();
  }
  if (key === "Enter" || key === "Escape") return finish(box, key === "Enter")();
  if (key === "Backspace") box.value = box.value.slice(0, -1);
  if (key.length === 1) box.value += key;
  return box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function onKeyInBox(event, box) {
  if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
    inTurn(finish(box, event.key === "Enter"));
  } else if (box === comments.search && /^Arrow(Up|Down)$/.test(event.key)) {
    comments.list(event.key === "ArrowUp" ? -1 : 1);
  } else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  const [box, name] = [field(), nameOf(event)];
  const isUndo = name === "z" && !event.shiftKey && !box;
  if (event.isComposing || event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo)) return;
  if (box) return onKeyInBox(event, box);
  if (document.querySelector("dialog[open]") && name !== "?") return;
  const isOnControl = document.activeElement?.matches("button, summary, a");
  if (isOnControl && (name === "Enter" || name === " ")) return;
  // The overview has no lines to choose among, so there these keys scroll.
  if (/^Arrow(Up|Down)$/.test(name) && !document.querySelector("[data-line]")) return;
  const mayBeForBox = isBusy() && (name.length === 1 || name === "Escape");
  if (!(name in KEYS || /^[a-z]$/.test(name) || mayBeForBox)) return;
  event.preventDefault();
  // A key that is held down would mark answers that nobody has read.
  if (!event.repeat) inTurn(() => press(event.key, name));
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const control = event.target.closest("button, summary");
  const { action, answer, comment, earned } = control instanceof HTMLElement ? control.dataset : {};
  const line = event.target.closest("[data-line]")?.getAttribute("data-line");
  // After a click, Enter must go on to the next answer, and not press the same button again.
  if (event.detail > 0 && control instanceof HTMLElement) control.blur();
  // The second click of a double click on the last line would fall on the next answer.
  if (earned && event.detail > 1) return;
  if (line) inTurn(() => marking.choose(Number(line)));
  if (earned) inTurn(() => marking.give(Number(earned)));
  if (action) inTurn(ACTIONS[action]);
  if (answer) inTurn(() => marking.go("here", answer));
  if (comment) inTurn(() => marking.reuse(comment));
});

// Tab can reach the box of any line.
document.addEventListener("focusin", () => {
  const line = field()?.closest("[data-line]")?.getAttribute("data-line");
  if (line) marking.choose(Number(line));
});

// A number that is left in its box must not look as if it had been saved.
document.addEventListener("focusout", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target === comments.search) return;
  if (target.value === target.defaultValue) return;
  say(`${target.value} was not saved. After typing marks, press Enter.`, "problem");
  target.value = target.defaultValue;
});

let timer = 0;
comments.box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(() => marking.saveComment(), false), SAVE_AFTER_MS);
});
comments.search.addEventListener("input", () => comments.list());

addEventListener("focus", () => isBusy() || inTurn(marking.refresh));
addEventListener("beforeunload", (event) => {
  if (comments.isUnsaved() || isBusy()) event.preventDefault();
});
addEventListener("pagehide", leave);

inTurn(ACTIONS.left);
