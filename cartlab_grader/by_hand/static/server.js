/** Talk to `cartlab mark`. views.py makes what it sends. */

/**
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} revision What the marker sees. A change to anything else is refused.
 * @property {string} text A digest of the student's text.
 * @property {"left" | "marked" | "blank"} state
 * @property {string} mark
 * @property {number} points
 * @property {{points: number, earned: number | null}[]} lines
 * @property {string} comment
 * @property {string[]} comments Each line of the class's comments.
 */

/**
 * @typedef {object} View
 * @property {string} reading HTML, in which the server has escaped the student's text.
 * @property {string} rubric HTML.
 * @property {string} progress
 * @property {number} done
 * @property {string} fault
 * @property {Answer | null} answer None in the overview.
 * @property {number} [change] The number by which the change can be undone.
 * @property {boolean} [isOutdated] The change was not made.
 */

const BUSY = 503;
const RETRY_MS = 500;
const STOPPED = "cartlab mark has stopped. Run it again, and go on in its new page.";

/**
 * @param {object} request
 * @param {boolean} keepalive Whether to send it even if the tab closes.
 */
function post(request, keepalive = false) {
  return fetch(".", { method: "POST", body: JSON.stringify(request), keepalive });
}

/**
 * Send a request, and again for as long as another run has the folder.
 * @param {{action: string} & Record<string, unknown>} request
 * @param {() => void} onBusy
 * @returns {Promise<View>}
 */
export async function ask(request, onBusy) {
  const outcome = request.action === "go" ? "Your marks so far are saved." : "Not saved.";
  for (;;) {
    const response = await post(request).catch(() => null);
    if (!response || response.status === 403) throw new Error(`${outcome} ${STOPPED}`);
    if (response.ok) return response.json();
    if (response.status !== BUSY) {
      const { error } = await response.json().catch(() => ({ error: "See the terminal." }));
      throw new Error(`${outcome} ${error}`);
    }
    onBusy();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Have the results written, even though the tab is closing. */
export function leave() {
  post({ action: "go", step: "overview" }, true).catch(() => {});
}
