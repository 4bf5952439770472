/** Run the marker's actions one at a time, so that fast typing is saved in its order. */

import { byId, say } from "./screen.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("stop"));

let queue = Promise.resolve();
let pending = 0;
let failures = 0;

export function isBusy() {
  return pending > 0;
}

export function isStopped() {
  return dialog.open;
}

/**
 * Take no key until the marker has seen this. They may be typing on without looking.
 * @param {string} problem
 */
export function stop(problem) {
  failures += 1;
  if (!dialog.open) dialog.showModal();
  byId("problem").textContent = problem;
  say("");
}

export function resume() {
  dialog.close();
  byId("resume").blur();
}

/** Say that the action in hand must wait for another run. */
export function wait() {
  stop(
    "Another cartlab command is using this folder. Your last change is saved when it ends. " +
      "Then check which line is outlined.",
  );
}

/**
 * Run an action after the earlier ones. If one of those fails or must wait, this one is dropped:
 * it was meant for a line or an answer that the marker has not reached.
 * @param {() => unknown} action
 * @param {boolean} mayBeDropped
 */
export function inTurn(action, mayBeDropped = true) {
  const failuresBefore = failures;
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      if (failures === failuresBefore || !mayBeDropped) await action();
    } catch (error) {
      stop(error instanceof Error ? error.message : String(error));
    }
    pending -= 1;
    document.body.setAttribute("aria-busy", String(isBusy()));
  });
}
