// Makes the lab's page live: the steps, the panel above them, the notices, and the last comparison.

import { button, div, html } from "../../../cartlab/explore/browser/page.js";
import { downloadButton } from "../../../cartlab/lab/drawing/picture.js";
import { Python } from "./python.js";
import { Result } from "./result.js";
import { Step } from "./step.js";
import { Store } from "./storage.js";

const WORKER = new URL("worker.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const STATES = {
  loading: "Python is loading. You can read and type meanwhile.",
  ready: "Python is ready.",
  failed: "Python did not load. Check your connection, and try again.",
};
const NOT_SAVED =
  "Your code is not being saved, because this browser's storage is full or switched off. " +
  "Download it before you leave this page.";

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} finish
 */
function buildLab(panel, finish) {
  const { bytes, template } = JSON.parse(panel.dataset.given ?? "");
  const sources = () => steps.map((step) => step.editor.code);
  const program = () => {
    const parts = sources().map((code) => code.trimEnd());
    return template.replace("YOUR_STEPS", () => parts.join("\n\n\n"));
  };

  const bar = html("progress", { max: bytes, "aria-label": "Loading Python" });
  const loading = html("div", { hidden: true }, html("span", {}, STATES.loading), bar);
  const warning = html("div", { class: "lab-warning", role: "alert", hidden: true });
  warning.append(html("span", {}, NOT_SAVED), downloadButton(program));
  const status = html("span", { role: "status" });
  const start = button("Start Python", () => python.start(), { class: "lab-main" });
  const python = new Python(WORKER, (state, loaded = 0) => {
    panel.dataset.python = state;
    if (status.textContent !== STATES[state]) status.textContent = STATES[state];
    loading.hidden = state !== "loading";
    start.hidden = state !== "failed";
    // After the last byte, Python takes a few more seconds to start.
    if (loaded < bytes) bar.value = loaded;
    else bar.removeAttribute("value");
  });
  const store = new Store((isFailing) => {
    warning.hidden = !isFailing;
  });

  /** @type {(asked: number, result: Result) => Promise<void>} */
  async function check(asked, result) {
    if (result.element.ariaBusy === "true") return;
    result.element.ariaBusy = "true";
    if (panel.dataset.python !== "ready") result.note("The check will run when Python has loaded.");
    /** @type {string[]} */
    let sent = [];
    const send = () => (sent = sources());
    await python.check(asked, send, (report) => {
      const about = steps[report.step - 1];
      const link = html("a", { href: about?.anchor ?? "" }, `Go to step ${report.step}`);
      result.show(report, report.step === asked ? [] : [html("p", {}, link)]);
      result.element.classList.remove("lab-stale");
      // The check went through the steps in order, so it has judged all of these.
      for (const step of steps.slice(0, report.step)) {
        if (step.editor.code !== sent[step.number - 1]) continue;
        step.record(step !== about || report.passed === true);
        step.editor.mark(step === about ? (report.line ?? 0) : 0);
      }
    });
    result.element.ariaBusy = "false";
  }

  const cells = [...document.querySelectorAll(".cell.tag_step")];
  const steps = cells.map(
    (cell, at) =>
      new Step(at + 1, cell, store, {
        check: (step) => check(step.number, step.result),
        begin: () => panel.dataset.python ?? python.start(),
        change: () => showProgress(),
      }),
  );
  const links = steps.map(({ anchor, number }) => html("a", { href: anchor }, `${number}`));
  function showProgress() {
    for (const [at, { passed, number, anchor }] of steps.entries()) {
      links[at].ariaLabel = `Step ${number}, ${passed ? "passed" : "not yet passed"}`;
      for (const link of document.querySelectorAll(`a[href="${anchor}"]:not(.headerlink)`)) {
        link.classList.toggle("lab-passed", passed);
      }
    }
  }

  const about =
    "Python runs in this page, with nothing to install. It starts to load when you first type, " +
    `and is about ${Math.ceil(bytes / 1e6)} MB. Your code is saved in this browser as you type.`;
  const tools = div("lab-tools", start, downloadButton(program), status);
  panel.append(html("p", {}, about), div("lab-progress", ...links), tools);
  showProgress();

  const result = new Result();
  const compare = button("Compare", () => check(steps.length + 1, result), { class: "lab-main" });
  finish.append(div("lab-tools", compare, downloadButton(program)), result.element);
  document.body.append(div("lab-notices", warning, loading));
  for (const part of [panel, finish, ...steps.map((step) => step.element)]) {
    part.classList.add("mathjax_ignore", "nohighlight");
    // The site would turn the page at an arrow key, and open its search at a slash.
    part.addEventListener("keydown", (event) => event.stopPropagation());
  }
}

const [panel, finish] = document.querySelectorAll(".lab-start, .lab-finish");
// A page that is opened from a folder may not start a worker.
if (location.protocol !== "file:") {
  buildLab(/** @type {HTMLElement} */ (panel), /** @type {HTMLElement} */ (finish));
  document.querySelector(".lab-offer")?.remove();
}
