// Starts the worker, gives it one check at a time, and replaces it if it does not answer.

/**
 * As in cartlab/lab/plain/checking.py.
 * @typedef {object} Report
 * @property {number} step
 * @property {string} headline
 * @property {string} advice
 * @property {Record<string, string>} [facts]
 * @property {number | null} [line]
 * @property {boolean} [passed]
 * @property {import("../../../cartlab/lab/drawing/picture.js").Picture | null} [picture]
 */

// Python stops an ordinary endless loop itself, and names its line. These are for all the rest.
const STEP = {
  seconds: 5,
  advice: "Look for a loop that does not end, or for a very large number or list.",
};
const PICTURE = {
  seconds: 15, // Right but slow code must have time on a phone.
  advice:
    "It passed its tests, but it is too slow for the real data. In this step and the earlier " +
    "ones, look for work that a loop repeats, such as `y.count(label)` for every label.",
};

export class Python {
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {URL} address of the worker's script
   * @param {(state: "loading" | "ready" | "failed", bytes?: number) => void} tell
   */
  constructor(address, tell) {
    this.address = address;
    this.tell = tell;
  }

  /** Start to load, unless that has begun. After a failure, the next call tries again. */
  start() {
    if (this.#started) return this.#started;
    this.tell("loading", 0);
    this.#started = new Promise((resolve, reject) => {
      const worker = new Worker(this.address, { type: "module" });
      const fail = () => {
        worker.terminate();
        reject(new Error("Python did not load"));
      };
      worker.onerror = fail;
      worker.onmessage = ({ data }) => {
        if (data.failed) fail();
        else if (data.ready) resolve(worker);
        else this.tell("loading", data.loaded);
      };
    });
    this.#started.then(
      () => this.tell("ready"),
      () => {
        this.#started = undefined;
        this.tell("failed");
      },
    );
    return this.#started;
  }

  /**
   * Check a step. `show` gets the verdict, and then the verdict again with its picture.
   * @param {number} asked
   * @param {() => string[]} sources is called when Python is ready, since the reader may type on
   * @param {(report: Report) => void} show
   */
  check(asked, sources, show) {
    const advice = "Check your connection, and try again. Your code is safe.";
    this.#queue = this.#queue
      .then(() => this.start())
      .then(
        (worker) => this.#ask(worker, asked, sources(), show),
        () => show({ step: asked, headline: "Python did not load.", advice }),
      );
    return this.#queue;
  }

  /** @type {(worker: Worker, asked: number, sources: string[], show: (r: Report) => void) => any} */
  #ask(worker, asked, sources, show) {
    return new Promise((resolve) => {
      let [step, timer] = [asked, 0];
      /** @type {(headline: string, advice: string) => void} */
      const stop = (headline, advice) => {
        clearTimeout(timer);
        worker.terminate();
        this.#started = undefined;
        this.start();
        const back = step === asked ? "" : `Go back to step ${step} first. `;
        show({ step, headline: back + headline, advice: `${advice} Your code is safe.` });
        resolve(undefined);
      };
      /** @param {typeof STEP} limit */
      const allow = ({ seconds, advice }) => {
        clearTimeout(timer);
        const headline = `Your code was stopped after ${seconds} seconds.`;
        timer = setTimeout(stop, 1000 * seconds, headline, advice);
      };
      worker.onmessage = ({ data: { news, done, failed } }) => {
        if (failed) {
          stop("Your code made Python fail.", "Look for a list or a tree that grows without end.");
        } else if (done) {
          clearTimeout(timer);
          resolve(undefined);
        } else if (typeof news === "number") {
          step = news;
          allow(STEP);
        } else if (news) {
          step = asked;
          allow(PICTURE);
          show(news);
        }
      };
      allow(STEP);
      worker.postMessage({ asked, sources });
    });
  }
}
