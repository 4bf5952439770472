/** What a marker can do. The screen changes only when the server has saved the change. */

import * as comments from "./comments.js";
import { byId, draw, pointAt, say, typeMarks } from "./screen.js";
import { ask } from "./server.js";
import { wait } from "./turns.js";

/** @typedef {import("./server.js").View} View */
/** @typedef {{id: string, revision: string, change?: number, line: number, kind: string}} Change */

const FIRST_STEPS =
  "Press a number to mark the outlined line. The last line moves on, so comment before it.";
const HOW_TO_GO_ON = "Press ↓ to choose a line here, or Enter for another answer.";
/** A decimal point that comes later than this begins a new number, as in ".5". */
const ONE_NUMBER_MS = 3000;

/** @type {import("./server.js").Answer | null} */
let answer = null;
/** The rubric's line that the next key marks, or -1. */
let line = 0;
/** Why there is no such line. */
let reason = "";
let names = false;
/** Another marker is working on this answer, so the next one is sought far from it. */
let hasCompany = false;
/** @type {Change[]} */
const changes = [];
/**
 * The whole number that was the last thing typed, which a decimal point goes on from.
 * @type {{id: string, line: number, earned: number, wasLeft: boolean, at: number} | null}
 */
let typed = null;
/** Whether the answer needed marks before the marker's first key on it. */
let wasLeft = false;
/** @type {string | undefined} The answer that the page has just moved on from by itself. */
let cameFrom;

/** @param {{action: string} & Record<string, unknown>} request */
function send(request) {
  return ask({ id: answer?.id, revision: answer?.revision, names, ...request }, wait);
}

/** @param {number} place */
export function choose(place) {
  line = place;
  reason = "";
  typed = null;
  pointAt(line);
}

/** @param {number} step */
export function chooseBy(step) {
  const last = (answer?.lines.length ?? 0) - 1;
  if (line >= 0) choose(Math.max(0, Math.min(last, line + step)));
  else choose(step < 0 ? last : Math.max(0, unmarked(0)));
  say("");
}

/** @param {number} from Return the first unmarked line from this one, going round, or -1. */
function unmarked(from) {
  const places = (answer?.lines ?? []).flatMap((each, at) => (each.earned === null ? [at] : []));
  return places.find((at) => at >= from) ?? places[0] ?? -1;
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
    wasLeft = answer?.state !== "marked";
    hasCompany = false;
    line = Math.max(0, unmarked(0));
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
  if (!isSame) {
    reason = `That answer was removed from the class meanwhile.${lost}`;
  } else if (now.text !== before.text) {
    reason = "This student has handed in a new answer. Read it first.";
  } else {
    reason = "This answer's marks, comment or rubric changed elsewhere, as you now see.";
    hasCompany = true;
  }
  return `${reason} ${HOW_TO_GO_ON}`;
}

/**
 * @param {View} view The reply to a change.
 * @param {string} kind
 */
function remember(view, kind) {
  if (!view.answer) return;
  const { id, revision } = view.finished ?? view.answer;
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
      say("The comment is saved.");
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
  if (view.finished && answer && comments.isUnsaved()) {
    // A comment was typed while the key waited. It belongs to the answer that is being left.
    answer = { ...answer, ...view.finished };
    await saveComment();
  }
  show(view);
  return view;
}

/**
 * @param {string} step One that `move` in views.py knows, or "overview".
 * @param {string} [id] The answer to step from, if not the one that is shown.
 */
export async function go(step, id) {
  await saveComment();
  if (step === "overview") say("Writing grades.csv and the feedback pages…");
  const isAside = step === "left" && hasCompany;
  show(await send({ action: "go", step: isAside ? "apart" : step, id: id ?? answer?.id }));
  typed = null;
  cameFrom = undefined;
  say(answer?.state === "left" && !changes.length ? FIRST_STEPS : "");
}

export async function goBack() {
  await (cameFrom ? go("here", cameFrom) : go("previous"));
}

/** @param {import("./server.js").Finished} finished */
async function moveOnFrom({ id, mark, points }) {
  hasCompany = false;
  if (answer?.id === id) await go("left");
  cameFrom = id;
  say(`Saved ${mark} out of ${points}. To change that or add a comment, press ←.`);
}

/** @param {number | null} earned For the current line. Null empties it. */
export async function give(earned) {
  if (!answer) return;
  const [id, place, movesOn] = [answer.id, line, wasLeft];
  if (place < 0) throw new Error(`Not saved. ${reason} ${HOW_TO_GO_ON}`);
  const isBelowFull = earned !== null && earned < answer.lines[place].points;
  typed = null;
  const request = { action: "line", line: place, earned, movesOn: movesOn && earned !== null };
  const { finished } = await change(request);
  const next = unmarked(place + 1);
  say("Saved.");
  if (finished) await moveOnFrom(finished);
  else if (earned === null) wasLeft = true;
  else if (next >= 0) choose(next);
  else if (movesOn) await moveOnFrom(answer);
  else choose(place + 1 < answer.lines.length ? place + 1 : -1);
  if (isBelowFull && Number.isInteger(earned)) {
    typed = { id, line: place, earned, wasLeft: movesOn, at: performance.now() };
  }
}

/** @param {string} text A number, with a decimal point or comma. */
export async function giveTyped(text) {
  if (!/^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim())) {
    throw new Error(`Not saved. "${text}" is not a number of marks.`);
  }
  await give(Number(text.replace(",", ".")));
}

export async function giveFull() {
  await give(answer?.lines[line]?.points ?? 0);
}

/** @param {string} digit It is the whole mark, unless the line may earn 10 or more. */
export async function giveDigit(digit) {
  if ((answer?.lines[line]?.points ?? 0) >= 10) typeMarks(line, digit);
  else await give(Number(digit));
}

/** Begin part marks. The 1 of "1.5" has been saved and has moved on, so go back to its line. */
export async function givePart() {
  const before = typed && performance.now() - typed.at < ONE_NUMBER_MS ? typed : null;
  if (before) {
    if (before.id !== answer?.id) await go("here", before.id);
    wasLeft = before.wasLeft;
    choose(before.line);
  }
  typeMarks(line, `${before?.earned ?? 0}.`);
}

/** @param {"keep" | "other"} action One of the choices that a notice offers. */
export async function settle(action) {
  if (!byId("rubric").querySelector(`[data-action="${action}"]`)) return;
  await change({ action });
  if (answer?.state === "marked") await moveOnFrom(answer);
  else choose(Math.max(0, unmarked(0)));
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
  if (!last) throw new Error("There is nothing to undo in this tab. Press ← to go back.");
  const view = await send({ action: "undo", ...last });
  changes.pop();
  show(view);
  if (view.isOutdated) throw new Error("Not undone, because this answer has changed since then.");
  wasLeft = answer?.state !== "marked";
  cameFrom = undefined;
  choose(last.line);
  say("Undone.");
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
