// The workbench of cl.explore.tree(..., links=True): cut one weakest link after another.

import { remembered } from "../memory.js";
import { button, div, html, mount, onKeys, speaker } from "../page.js";
import { letteredTree } from "./picture.js";
import { sizeOf, survey } from "./strengths.js";
import { pathRows, strengthRows, verdictOn } from "./tables.js";

/** @import { Link } from "./strengths.js" */

/** @typedef {{root: Link, classes: string[], colours: string[]}} GivenLinks */

/** @type {(event: Event) => string} the letter of the node or the row at which an event is aimed */
const letterOf = ({ target }) =>
  /** @type {Element} */ (target).closest("[data-letter]")?.getAttribute("data-letter") ?? "";

/** @param {GivenLinks} given */
function legend({ classes, colours }) {
  const names = classes.map((name, at) => {
    const entry = html("span", {}, name);
    entry.style.setProperty("--wb-colour", colours[at]);
    return entry;
  });
  return div("wb-legend", "Counts:", ...names);
}

/**
 * @param {HTMLElement} root
 * @param {GivenLinks} given
 */
function buildLinks(root, given) {
  /** @type {string[][]} the list of cuts after each thing that the reader did */
  const history = remembered(root, () => history) ?? [[]];
  const cuts = () => history[history.length - 1];
  const rowsAt = (/** @type {string[]} */ letters) => survey(given.root, letters).rows;

  const say = speaker(root);
  const tree = letteredTree(given);
  const table = html("div", { class: "wb-strengths", role: "table", "aria-label": "Strengths" });
  const path = html("div", { class: "wb-path", role: "table", "aria-label": "Your path so far" });
  const verdict = div("wb-verdict");
  const undo = button("Undo", () => {
    if (history.length > 1) history.pop();
    say(draw());
  });
  const restart = button("Restore all", () => cuts().length && change([]));

  /** @param {string[]} letters */
  function change(letters) {
    history.push(letters);
    say(draw());
  }

  /** @param {string} letter */
  function light(letter) {
    const isSplit = rowsAt(cuts()).some((row) => row.letter === letter);
    tree.draw(cuts(), isSplit ? letter : "");
    for (const row of table.children)
      row.classList.toggle("wb-lit", row.getAttribute("data-letter") === letter);
  }

  /** Update the page, and return what it shows in words. */
  function draw() {
    const rows = rowsAt(cuts());
    const [headline, rest, kind] = verdictOn(given.root, cuts());
    table.replaceChildren(...strengthRows(rows, cuts().length ? rowsAt(cuts().slice(0, -1)) : []));
    path.replaceChildren(...pathRows(given.root, cuts()));
    path.parentElement?.scrollTo(path.scrollWidth, 0);
    verdict.replaceChildren(html("b", {}, headline), ` ${rest}`);
    verdict.className = `wb-verdict ${kind}`;
    undo.ariaDisabled = String(history.length === 1);
    restart.ariaDisabled = String(cuts().length === 0);
    light("");
    return `${headline} ${rest}`;
  }

  /**
   * Cut a branch, or restore one that was cut.
   * @param {Event} event
   */
  function toggleLink(event) {
    const letter = letterOf(event);
    if (rowsAt(cuts()).some((row) => row.letter === letter)) change([...cuts(), letter]);
    else if (cuts().includes(letter)) change(cuts().filter((cut) => cut !== letter));
  }
  tree.element.addEventListener("click", toggleLink);
  onKeys(tree.element, /^(Enter| )$/, toggleLink);

  const rules = div(
    "wb-rules",
    div("", "strength = (as a leaf − as a branch) / extra leaves"),
    div("", `alpha = strength / ${sizeOf(given.root)}`),
  );
  const bench = div(
    tree.isWide ? "wb-links wb-wide" : "wb-links",
    verdict,
    div("wb-crown", tree.element),
    legend(given),
    div("wb-tools", undo, restart),
    div("wb-ledger", table, rules),
    div("wb-panel", path),
  );
  // The table keeps the room of its first rows, so that nothing below it moves.
  table.style.setProperty("--wb-rows", String(rowsAt([]).length));
  for (const kind of ["pointerover", "focusin"])
    bench.addEventListener(kind, (event) => light(letterOf(event)));
  bench.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(""));
  bench.addEventListener("focusout", (event) => event.relatedTarget && light(""));
  root.append(bench);
  draw();
  const pane = /** @type {HTMLElement} */ (tree.element.parentElement);
  pane.scrollLeft = (pane.scrollWidth - pane.clientWidth) / 2;
}

mount("links", buildLinks);
