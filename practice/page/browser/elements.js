// The pieces of a question on the page, which the drills and the mock exam share.

import { sectionAddress } from "./bank.js";

/** @import { Kind, Part, Variant } from "./bank.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, onclick: () => void, className?: string) => HTMLButtonElement} */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/** @type {(...buttons: HTMLElement[]) => HTMLElement} */
export function buttonRow(...buttons) {
  return element("p", { className: "drill-buttons" }, ...buttons);
}

/** @type {(html: string) => HTMLElement} */
export function questionText(html) {
  return element("div", { className: "drill-text", innerHTML: html, tabIndex: -1 });
}

/**
 * The text of a part, after its letter if the question has several.
 * @param {Variant} variant
 * @param {number} k
 */
export function partText({ parts }, k) {
  const text = questionText(parts[k].text);
  if (parts.length > 1) text.querySelector("p")?.prepend(element("b", {}, `(${"abcdef"[k]}) `));
  return text;
}

/**
 * @param {Part} part
 * @param {string} name
 * @returns {HTMLFieldSetElement} a box to type in, or a button for each choice
 */
export function answerField({ choices, instruction, whole }, name, given = "") {
  const legend = element("legend", {}, instruction);
  if (choices.length) {
    const radio = (/** @type {string} */ value) =>
      element("input", { type: "radio", name, value, checked: value === given });
    const labels = choices.map((value) => element("label", {}, radio(value), value));
    return element("fieldset", {}, legend, ...labels);
  }
  // A phone's number pad has no slash and no minus sign, so this is a text box.
  const box = element("input", { name, value: given, autocomplete: "off", maxLength: 120 });
  Object.assign(box, { spellcheck: false, autocapitalize: "none" });
  legend.append(` You can also type a calculation, such as ${whole ? "40-12" : "3/(3+5)"}.`);
  return element("fieldset", {}, legend, element("label", {}, "Your answer", box));
}

/** @param {Part} part */
export function workedSolution({ answer, solution }) {
  const shown = element("div", { className: "drill-solution", innerHTML: solution });
  shown.prepend(element("p", {}, element("b", {}, `Answer: ${answer.says}`)));
  return shown;
}

/**
 * A link to the section that teaches a kind, and a note if that section is an extra.
 * @param {Kind} kind
 */
export function sectionLink(kind) {
  const link = element("a", { href: sectionAddress(kind) }, kind.section);
  const note = element("span", { className: "drill-extra" }, "extra section");
  return element("span", {}, `Chapter ${kind.chapter}: `, link, ...(kind.extra ? [" ", note] : []));
}
