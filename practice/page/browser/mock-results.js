// A mock exam after it is handed in: the scores, what to read next, and every solution.

import { counted } from "../../../cartlab/explore/browser/numbers.js";
import {
  button,
  buttonRow,
  element,
  partText,
  questionText,
  sectionLink,
  workedSolution,
} from "./elements.js";
import { markItem, score, weakestSections } from "./mock-paper.js";
import { mockHeading, timeUsed } from "./mock-sitting.js";
import { chaptersOf } from "./topics.js";

/** @import { Kind } from "./bank.js" */
/** @import { Item, Mock } from "./mock-paper.js" */

/** @type {(items: Item[], kinds: Kind[]) => HTMLElement} */
function chapterScores(items, kinds) {
  const heads = ["Chapter", "Marks", "Kinds of question asked"].map((text) =>
    element("th", {}, text),
  );
  const rows = chaptersOf(items.map(({ kind }) => kind)).map((chapter) => {
    const own = items.filter(({ kind }) => kind.chapter === chapter);
    const { earned, of } = score(own);
    const bar = element("span", { className: "mock-bar" });
    bar.style.setProperty("--filled", `${(100 * earned) / of}%`);
    const inBank = kinds.filter((kind) => kind.chapter === chapter).length;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, String(chapter)),
      element("td", {}, `${earned} of ${of}`, bar),
      element("td", {}, `${own.length} of ${inBank}`),
    );
  });
  const head = element("thead", {}, element("tr", {}, ...heads));
  return element("table", { className: "mock-scores" }, head, element("tbody", {}, ...rows));
}

/** @param {Item[]} items */
function caution(items) {
  const few = items.length === 1 ? "One question is" : `${items.length} questions are`;
  return element(
    "p",
    {},
    element("b", {}, `${few} too few to judge you. `),
    `Another set could give you a very different score, and a chapter's score is even less certain.
    A mistake tells you what to read again. Full marks do not show that you know the rest of the
    chapter. On paper you would also earn marks for your method, and write your reasons yourself.`,
  );
}

/** @type {(items: Item[], kinds: Kind[], onDrill: (kinds: Kind[]) => void) => HTMLElement[]} */
function readNext(items, kinds, onDrill) {
  const sections = weakestSections(items);
  if (!sections.length) {
    return [element("p", {}, "You lost no marks. Try a longer exam, or other chapters.")];
  }
  const lines = sections.map(({ kind, lost }) =>
    element("li", {}, sectionLink(kind), ` (${counted(lost, "mark")} lost)`),
  );
  const theirs = kinds.filter(({ link }) => sections.some(({ kind }) => kind.link === link));
  const label = sections.length > 1 ? "Drill these sections" : "Drill this section";
  return [
    element("h4", {}, "Read next"),
    element("ol", { className: "mock-next" }, ...lines),
    buttonRow(button(label, () => onDrill(theirs), "drill-main")),
  ];
}

/** @type {(item: Item, at: number) => HTMLElement} */
function review(item, at) {
  const { kind, variant, given } = item;
  const { earned, of } = score([item]);
  const marked = markItem(item);
  const parts = marked.flatMap(({ marks, outcome, message }, k) => {
    const yours = given[k].trim() && `Your answer: ${given[k]}. `;
    const detail = element(
      "span",
      {},
      `${yours}${marks} of ${counted(variant.parts[k].marks, "mark")}.`,
    );
    const verdict = element("p", { className: "drill-verdict" }, message, " ", detail);
    verdict.dataset.outcome = outcome;
    return [partText(variant, k), verdict, workedSolution(variant.parts[k])];
  });
  const summary = element(
    "summary",
    { className: earned === of ? "drill-mastered" : "mock-missed" },
    element("span", {}, `${at + 1}. ${kind.title}`),
    element("span", {}, `${earned} of ${of}`),
  );
  const folded = element(
    "details",
    {},
    summary,
    ...(variant.story ? [questionText(variant.story)] : []),
    ...parts,
    element("p", { className: "drill-source" }, sectionLink(kind)),
  );
  // The mistakes can be read without opening every question.
  const named = marked.flatMap(({ outcome, message }, k) => {
    const letter = marked.length > 1 ? `(${"abcdef"[k]}) ` : "";
    return outcome === "wrong"
      ? [element("p", { className: "mock-mistake" }, letter + message)]
      : [];
  });
  return element("div", { className: "mock-review" }, folded, ...named);
}

/**
 * @param {Mock} mock
 * @param {Kind[]} kinds
 * @param {{ drill: (kinds: Kind[]) => void, restart: () => void }} actions
 */
export function resultsView(mock, kinds, { drill, restart }) {
  const { earned, of } = score(mock.items);
  return [
    mockHeading(`You earned ${earned} of ${counted(of, "mark")}`),
    element("p", { className: "drill-note" }, timeUsed(mock)),
    chapterScores(mock.items, kinds),
    caution(mock.items),
    ...readNext(mock.items, kinds, drill),
    element("h4", {}, "Your answers"),
    element("p", { className: "drill-note" }, "Open a question to see its worked solution."),
    ...mock.items.map(review),
    buttonRow(button("Set a new mock exam", restart)),
  ];
}
