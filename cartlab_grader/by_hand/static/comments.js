/** The comment's box, and the list of comments to reuse. Each line of a comment is one of those. */

import { byId } from "./screen.js";

export const box = /** @type {HTMLTextAreaElement} */ (byId("comment"));
export const search = /** @type {HTMLInputElement} */ (byId("search"));

/** @type {string[]} */
let used = [];
let chosen = 0;
/** What the box held when it was last filled or saved. */
let saved = "";

/** @param {string} text */
function linesOf(text) {
  return text
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export function isUnsaved() {
  return box.value.trim() !== saved.trim();
}

/** @param {string} text */
export function wasSaved(text) {
  saved = text;
}

/** @param {string} text */
export function fill(text) {
  box.value = text;
  saved = box.value;
}

/**
 * Keep both a comment that was saved elsewhere and the lines that were typed here.
 * @param {string} theirs
 */
export function joinWith(theirs) {
  const known = [...linesOf(saved), ...linesOf(theirs)];
  const ours = linesOf(box.value).filter((line) => !known.includes(line));
  fill(theirs);
  box.value = [...linesOf(theirs), ...ours].join("\n");
}

/** Start typing, on a line of its own. */
export function begin() {
  box.value = box.value.trim() && `${box.value.trim()}\n`;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/** @param {string} line Added to the comment, or taken out if it is there. */
export function toggle(line) {
  const lines = linesOf(box.value);
  const others = lines.filter((each) => each !== line);
  box.value = (lines.includes(line) ? others : [...lines, line]).join("\n");
}

function matches() {
  const words = search.value.toLowerCase().split(/\s+/);
  return used.filter((line) => words.every((word) => line.toLowerCase().includes(word)));
}

/** @param {number} step Moves the choice among the comments that match the search. */
export function list(step = 0) {
  const lines = matches();
  const present = linesOf(box.value);
  chosen = step ? Math.max(0, Math.min(lines.length - 1, chosen + step)) : 0;
  const buttons = lines.map((line, place) => {
    const button = document.createElement("button");
    button.textContent = line;
    button.dataset.comment = line;
    button.setAttribute("aria-pressed", String(present.includes(line)));
    button.classList.toggle("chosen", place === chosen);
    return button;
  });
  byId("used").replaceChildren(...buttons);
  byId("reuse").hidden = used.length === 0;
  if (document.activeElement === search) buttons[chosen]?.scrollIntoView({ block: "nearest" });
}

/** End the search. Return the comment that was chosen, if any matched. */
export function endSearch() {
  const line = matches().at(chosen);
  search.value = "";
  search.blur();
  list();
  return line;
}

/** @param {string[]} lines Those that are listed keep their places, so that hands can learn them. */
export function offer(lines) {
  const isTyping = document.activeElement === box;
  if (!isTyping) used = [...new Set([...used.filter((each) => lines.includes(each)), ...lines])];
  list();
}
