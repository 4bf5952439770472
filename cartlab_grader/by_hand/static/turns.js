/** Run the marker's actions one at a time, so that fast typing is saved in its order. */

import { say } from "./screen.js";

let queue = Promise.resolve();
let pending = 0;
let failures = 0;
let isWaiting = false;

export function isBusy() {
  return pending > 0;
}

/** Say that the action in hand must wait for another run. */
export function wait() {
  isWaiting = true;
  say(
    "Waiting for another cartlab command to finish with this folder. " +
      "Your last key will then be saved. Keys that you press until then do nothing.",
    "problem",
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
      failures += 1;
      say(error instanceof Error ? error.message : String(error), "problem");
    }
    if (isWaiting) failures += 1;
    isWaiting = false;
    pending -= 1;
    document.body.setAttribute("aria-busy", String(isBusy()));
  });
}
