// What every workbench needs of the page. Text enters only as text nodes, and never as markup.

import { identify } from "./memory.js";

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} name its class
 * @param {(Node | string)[]} children
 */
export function div(name, ...children) {
  return html("div", { class: name }, ...children);
}

/**
 * @param {Node | string} content
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(content, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", action);
  return element;
}

/**
 * A field for typing a number. The browser's own kind hides what was typed if it is no number.
 * @param {Attributes} attributes
 */
export function field(attributes) {
  return html("input", { type: "text", autocomplete: "off", spellcheck: false, ...attributes });
}

/**
 * Replace the children, but keep an old one if only its class differs: text is slow to lay out.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function refill(parent, children) {
  const old = [...parent.children];
  for (const [at, child] of children.entries()) {
    if (child.hasAttribute("class")) old[at]?.setAttribute("class", child.classList.value);
    if (!old[at]) parent.append(child);
    else if (!old[at].isEqualNode(child)) old[at].replaceWith(child);
  }
  for (const spare of old.slice(children.length)) spare.remove();
}

/**
 * Show which button of a group is chosen.
 * @param {Element[]} buttons
 * @param {number} chosen
 */
export function press(buttons, chosen) {
  for (const [at, each] of buttons.entries()) each.ariaPressed = String(at === chosen);
}

/**
 * Act on these keys, in place of what the browser would do.
 * @param {GlobalEventHandlers} element
 * @param {RegExp} keys
 * @param {(event: KeyboardEvent) => void} act
 */
export function onKeys(element, keys, act) {
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    act(event);
  });
}

/**
 * Keep a workbench's keys from the page around it, where they would delete a notebook's cells or
 * turn a page or a slide. Escape leaves the workbench.
 * @param {HTMLElement} root
 */
function keepKeys(root) {
  root.tabIndex = -1; // Otherwise a click between the controls would give the focus to the cell.
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    if (!event.ctrlKey && !event.metaKey) return;
    // Pressed on the page's body, Ctrl+S saves, and Ctrl+Backspace finds no cell to merge.
    if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}

/**
 * Bring all of a workbench onto the screen when the Tab key arrives in it. The browser would show
 * the control alone, without its help or its results.
 * @param {HTMLElement} root
 */
function showWhole(root) {
  root.addEventListener("keyup", ({ key, target }) => {
    if (key !== "Tab") return;
    for (const element of [root, /** @type {Element} */ (target)]) {
      element.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
  });
}

/**
 * Where a pointer is in an element, in the element's own pixels, even on a slide that is scaled.
 * @param {Element} element
 * @param {MouseEvent} event
 */
export function pointerIn(element, { clientX, clientY }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [
    ((clientX - left) * element.clientWidth) / width,
    ((clientY - top) * element.clientHeight) / height,
  ];
}

/**
 * Return a function that has a screen reader say a text, once the reader's hand has come to rest.
 * @param {Element} root
 * @returns {(text: string) => void}
 */
export function speaker(root) {
  const region = root.appendChild(html("div", { class: "wb-spoken", role: "status" }));
  let timer = 0;
  return (text) => {
    clearTimeout(timer);
    timer = setTimeout(() => region.replaceChildren(text), 250);
  };
}

/**
 * Replace the still picture of each waiting workbench of this kind by the live one.
 * Notebooks differ in where they run a script, so it looks for its element and needs no id.
 * @param {string} kind
 * @param {(root: HTMLElement, given: any) => void} build
 */
export function mount(kind, build) {
  for (const data of document.querySelectorAll(`.cartlab-workbench > [data-kind="${kind}"]`)) {
    const root = /** @type {HTMLElement} */ (data.parentElement);
    identify(root);
    keepKeys(root);
    showWhole(root);
    data.remove();
    build(root, JSON.parse(data.textContent ?? ""));
    root.querySelector(".wb-still")?.remove();
  }
}
