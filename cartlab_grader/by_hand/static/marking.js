/** What a marker can do. The screen changes only when the server has saved the change. */

import * as comments from "./comments.js";
import { byId, draw, pointAt, say, typeMarks } from "./screen.js";
import { ask } from "./server.js";
import { wait } from "./turns.js";

/** @typedef {import("./server.js").View} View */
/** @typedef {{id: string, revision: string, change?: number, line: number, kind: string}} Change */

const FIRST_STEPS = "A digit marks the outlined line. Words go to the comment. ? lists the keys.";
const HOW_TO_GO_ON = "After Esc, choose a line with ↑ or ↓, or press Enter for another answer.";
/** Whole marks, tenths and quarters. Others, such as 1.52 or 02, are two marks with no Enter. */
const ONE_MARK = /^(?=.)(0|[1-9]\d*)?(\.(\d|25|75))?$/;

/** @type {import("./server.js").Answer | null} */
let answer = null;
/** The rubric's line that the next key marks, or -1. */
let line = 0;
let names = false;
/** Another marker is working on this answer, so the next one is sought far from it. */
let hasCompany = false;
/** @type {Change[]} */
const changes = [];
/** @type {string | undefined} The answer that Enter has just left, perhaps passing others. */
let cameFrom;

/** @param {{action: string} & Record<string, unknown>} request */
function send(request) {
  return ask({ id: answer?.id, revision: answer?.revision, names, ...request }, wait);
}

/** @param {number} place */
export function choose(place) {
  line = place;
  pointAt(line);
}

/** @param {number} step */
export function chooseBy(step) {
  const last = (answer?.lines.length ?? 0) - 1;
  if (line >= 0) choose(Math.max(0, Math.min(last, line + step)));
  else choose(step < 0 ? last : firstUnmarked());
  say("");
}

/** Return the first line that has no marks, or else the first line. */
function firstUnmarked() {
  return Math.max(0, answer?.lines.findIndex((each) => each.earned === null) ?? 0);
}

/** @param {View} view */
function show(view) {
  const isAnother = view.answer?.id !== answer?.id;
  const hasOtherComment = view.answer?.comment !== answer?.comment;
  answer = view.answer;
  draw(view, isAnother);
  if (isAnother || (hasOtherComment && !comments.isUnsaved())) comments.fill(answer?.comment ?? "");
  else if (hasOtherComment) comments.joinWith(answer?.comment ?? "");
  if (answer) comments.offer(answer.comments);
  if (isAnother) {
    hasCompany = false;
    line = firstUnmarked();
  }
  pointAt(line);
}

/**
 * Show an answer that is no longer as the marker saw it, and say what became of it.
 * @param {View} view
 */
function showOutdated(view) {
  const [before, now, unsaved] = [answer, view.answer, comments.box.value];
  const isSame = now && now.id === before?.id;
  const lost = !isSame && comments.isUnsaved() ? ` Your comment was: ${unsaved}` : "";
  show(view);
  choose(-1); // the marker's next keys were meant for what they saw before
  if (!isSame) return `That answer was removed from the class meanwhile.${lost}`;
  if (now.text !== before.text) return "This student has handed in a new answer. Read it first.";
  hasCompany = true;
  return `This answer's marks, comment or rubric changed elsewhere. ${HOW_TO_GO_ON}`;
}

/**
 * @param {View} view The reply to a change.
 * @param {string} kind
 */
function remember(view, kind) {
  if (!view.answer) return;
  const { id, revision } = view.answer;
  const last = changes.at(-1);
  // A comment is saved many times while it is typed, and is undone as one.
  const goesOn = kind === "typing" && last?.kind === kind && last.revision === answer?.revision;
  if (goesOn && last.id === id) last.revision = revision;
  else changes.push({ id, revision, change: view.change, line, kind });
}

/** Save what is in the comment's box. Everything else waits for this. */
export async function saveComment(kind = "typing") {
  let problem = "";
  while (answer && comments.isUnsaved()) {
    const text = comments.box.value;
    const view = await send({ action: "comment", text });
    if (view.isOutdated) {
      problem = showOutdated(view);
    } else if (view.answer) {
      remember(view, kind);
      // Nothing is drawn afresh unless it must be, since the marker may be typing or clicking.
      const needsDrawing =
        view.answer.state !== answer.state || byId("rubric").querySelector(".notice");
      answer = view.answer;
      comments.wasSaved(text);
      if (needsDrawing) show(view);
      comments.offer(answer.comments);
      say(
        `The comment is saved.${document.activeElement === comments.box ? " Enter ends it." : ""}`,
      );
    }
  }
  if (problem) throw new Error(problem);
}

/** @param {{action: string} & Record<string, unknown>} request */
async function change(request) {
  await saveComment();
  const view = await send(request);
  if (view.isOutdated) throw new Error(`Not saved. ${showOutdated(view)}`);
  remember(view, request.action);
  show(view);
}

/**
 * @param {string} step One that `move` in views.py knows, or "overview".
 * @param {string} [id] The answer to step from, if not the one that is shown.
 */
export async function go(step, id) {
  await saveComment();
  if (step === "overview") say("Writing grades.csv and the feedback pages…");
  const before = answer?.id;
  const isAside = step === "left" && hasCompany;
  show(await send({ action: "go", step: isAside ? "apart" : step, id: id ?? before }));
  cameFrom = step === "left" ? before : undefined;
  say(answer?.state === "left" && !changes.length ? FIRST_STEPS : "");
}

export async function goBack() {
  await (cameFrom ? go("here", cameFrom) : go("previous"));
}

/** Go to the next answer that needs marks. If this one still does, a mark was probably left out. */
export async function goOn() {
  if (answer?.state === "left" && !hasCompany) {
    choose(firstUnmarked());
    throw new Error(
      "This answer still needs marks, and Enter comes only after its last line. After Esc, " +
        "check each line and the comment, or skip the answer with →.",
    );
  }
  await go("left");
}

function saySaved() {
  if (answer?.state !== "marked") say("Saved.");
  else
    say(`Saved ${answer.mark} out of ${answer.points}. Type a comment, or press Enter to go on.`);
}

function requireLine() {
  if (line >= 0) return;
  throw new Error(
    "Not saved, because no line is outlined. If you typed a digit too many, the marks may be on " +
      `the wrong lines, so check them. A comment must begin with a letter. ${HOW_TO_GO_ON}`,
  );
}

/** @param {number | null} earned For the outlined line. Null empties it. */
export async function give(earned) {
  if (!answer) return;
  requireLine();
  const place = line;
  await change({ action: "line", line: place, earned });
  hasCompany = false;
  if (earned !== null) choose(place + 1 < answer.lines.length ? place + 1 : -1);
  saySaved();
}

export function beginMark() {
  requireLine();
  typeMarks(line);
}

/** @param {string} digit It is the whole mark, unless a mark for this line can have two digits. */
export async function giveDigit(digit) {
  requireLine();
  if (Number(answer?.lines[line].points) < 10) await give(Number(digit));
  else typeMarks(line, digit);
}

/** @param {string} text A number, with a decimal point or comma. */
export async function giveTyped(text) {
  const number = text.trim().replace(",", ".");
  if (!ONE_MARK.test(number) && number !== String(answer?.lines[line]?.points)) {
    throw new Error(
      `Not saved. "${text}" is not a mark such as 2, 1.5 or 0.25. ` +
        "A mark that you type in the box ends with Enter.",
    );
  }
  await give(Number(number));
}

/** @param {"keep" | "other"} action One of the choices that a notice offers. */
export async function settle(action) {
  await change({ action });
  choose(answer?.state === "marked" ? -1 : firstUnmarked());
  saySaved();
}

/** @param {string | undefined} text */
export async function reuse(text) {
  if (!answer || !text) return;
  await saveComment();
  comments.toggle(text);
  await saveComment("reuse");
}

export async function undo() {
  await saveComment();
  const last = changes.at(-1);
  if (!last) throw new Error("There is nothing to undo in this tab.");
  const view = await send({ action: "undo", ...last });
  changes.pop();
  show(view);
  if (view.isOutdated) throw new Error("Not undone, because this answer has changed since then.");
  cameFrom = undefined;
  choose(last.line);
  say("Undone.");
}

/** Undo the last change, if it was a mark for this answer. */
export async function takeBack() {
  const last = changes.at(-1);
  if (last?.kind === "line" && last.id === answer?.id) await undo();
}

export async function toggleNames() {
  names = !names;
  byId("names").setAttribute("aria-pressed", String(names));
  await go(answer ? "here" : "overview");
}

/** Catch up with what was done elsewhere while this tab was not in front. */
export async function refresh() {
  if (!answer || comments.isUnsaved()) return;
  const view = await send({ action: "go", step: "here" });
  if (view.answer?.revision !== answer.revision) throw new Error(showOutdated(view));
}
