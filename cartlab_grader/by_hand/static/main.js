/** Connect keys and clicks to what a marker can do. */

import * as comments from "./comments.js";
import * as marking from "./marking.js";
import { byId, say, toggleHelp, toggleModelAnswer } from "./screen.js";
import { leave } from "./server.js";
import { inTurn, isBusy, isStopped, resume, stop } from "./turns.js";

const SAVE_AFTER_MS = 300;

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

/** @type {Record<string, () => unknown>} No letter is here, since any letter may begin a comment. */
const KEYS = {
  Delete: () => marking.give(null),
  Backspace: marking.takeBack,
  ArrowUp: () => marking.chooseBy(-1),
  ArrowDown: () => marking.chooseBy(1),
  ArrowLeft: ACTIONS.previous,
  ArrowRight: ACTIONS.next,
  Enter: marking.goOn,
  "?": ACTIONS.help,
  "/": startSearch,
  "*": toggleModelAnswer,
  "=": () => byId("panel").hidden || marking.beginMark(),
  ".": refusePoint,
  ",": refusePoint,
};

/** After "1", the keys ".5" could mean 1.5 for the line above, or 0.5 for this line. */
function refusePoint() {
  throw new Error(
    "A part mark begins with = and ends with Enter, as in =1.5. If you typed a digit before the " +
      "point, it was saved as a whole mark. After Esc, Backspace takes it back.",
  );
}

function refuseSentence() {
  throw new Error(
    "A comment must begin with a letter. The digits that you just typed were saved as marks. " +
      "After Esc, Backspace takes one back.",
  );
}

function startSearch() {
  comments.search.focus();
  // Otherwise the words of the search would be taken for a comment.
  if (!field()) throw new Error("There is no comment to reuse yet.");
}

/** Return the box that is being typed in, if any. */
function field() {
  const active = document.activeElement;
  return active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement
    ? active
    : null;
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
  return () => (isAccepted && text ? marking.giveTyped(text) : say(""));
}

/**
 * Return whether a key ends the typing in a box. Down saves a mark, as in a spreadsheet.
 * @param {KeyboardEvent} event
 * @param {Element} box
 */
function ends({ key, shiftKey }, box) {
  if (key === "ArrowDown") return box.matches("[data-line] input");
  return key === "Escape" || (key === "Enter" && !(shiftKey && box === comments.box));
}

/**
 * Act on a key in its turn. An earlier key may have opened a box since this one was pressed.
 * @param {KeyboardEvent} event
 * @param {string} before The two keys before it.
 */
function press(event, before) {
  const { key } = event;
  if (!field()) {
    if (key in KEYS) return KEYS[key]();
    if (!/^\S$/.test(key) || byId("panel").hidden) return;
    if (/\d/.test(key)) return marking.giveDigit(key);
    if (/^\d $/.test(before)) return refuseSentence();
    comments.begin();
  }
  const box = field();
  if (!box) return;
  if (ends(event, box)) return finish(box, key !== "Escape")();
  if (key === "Backspace") box.value = box.value.slice(0, -1);
  if (key === "Enter") box.value += "\n";
  if (key.length === 1) box.value += key;
  return box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function onKeyInBox(event, box) {
  if (ends(event, box)) {
    inTurn(finish(box, event.key !== "Escape"));
  } else if (box === comments.search && /^Arrow(Up|Down)$/.test(event.key)) {
    comments.list(event.key === "ArrowUp" ? -1 : 1);
  } else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event Return whether the browser should have this key, outside a box. */
function isForBrowser({ key }) {
  if (document.querySelector("dialog[open]")) return key !== "?";
  const isOnControl = document.activeElement?.matches("button, summary, a");
  if (isOnControl && (key === "Enter" || key === " ")) return true;
  // The overview has no lines to choose among, so there these keys scroll.
  if (/^Arrow(Up|Down)$/.test(key)) return byId("panel").hidden;
  const mayBeForBox = isBusy() && [" ", "Escape"].includes(key);
  return !(key in KEYS || /^\S$/.test(key) || mayBeForBox);
}

let lastKeys = ["", ""];

document.addEventListener("keydown", (event) => {
  const [box, isCommand] = [field(), event.ctrlKey || event.metaKey];
  const isUndo = isCommand && event.key.toLowerCase() === "z" && !event.shiftKey && !box;
  if (event.isComposing || event.altKey || (isCommand && !isUndo)) return;
  const before = lastKeys.join("");
  if (event.key !== "Shift") lastKeys = [lastKeys[1], event.key];
  if (isStopped()) {
    event.preventDefault();
    if (event.key === "Escape") resume();
  } else if (box) {
    onKeyInBox(event, box);
  } else if (!isForBrowser(event)) {
    event.preventDefault();
    // A key that is held down would pass answers that nobody has read.
    if (!event.repeat) inTurn(isUndo ? marking.undo : () => press(event, before));
  }
});

byId("resume").addEventListener("click", resume);

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const control = event.target.closest("button, summary");
  const { action, answer, comment, earned } = control instanceof HTMLElement ? control.dataset : {};
  const line = event.target.closest("[data-line]")?.getAttribute("data-line");
  // After a click, Enter must go on to the next answer, and not press the same button again.
  if (event.detail > 0 && control instanceof HTMLElement) control.blur();
  // On a phone, the second click of a double click would fall on the next line.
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
  const text = target.value;
  // The box keeps the focus, and its number, while another window is in front.
  if (text === target.defaultValue || document.activeElement === target) return;
  target.value = target.defaultValue;
  stop(`"${text}" was not saved. After typing a mark, press Enter.`);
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
