// Lays each version out on numbered pages, and on an even number of them. Browsers ignore
// "break-before: right", and the next version would then start on the back of a sheet.

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
function made(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * Return the blocks in runs that should stay on one page.
 * @param {Element[]} blocks
 */
function runsOf(blocks) {
  /** @type {Element[][]} */
  const runs = [[]];
  for (const block of blocks) {
    runs[runs.length - 1].push(block);
    if (!block.matches(".with-next")) runs.push([]);
  }
  return runs;
}

/** @param {HTMLElement} section */
function layOut(section) {
  const runs = runsOf([...section.children]);
  const newPage = () => {
    const page = section.appendChild(made("div", "page"));
    page.append(made("footer", ""));
    return page.insertBefore(made("div", "body"), page.firstChild);
  };
  section.replaceChildren();
  let body = newPage();

  /** @param {Element[]} blocks */
  function fits(blocks) {
    body.append(...blocks);
    const overflow = body.scrollHeight - body.clientHeight;
    if (overflow > 0) for (const block of blocks) block.remove();
    return overflow <= 0;
  }

  /** @param {Element[]} blocks */
  function place(blocks) {
    if (fits(blocks)) return;
    if (body.children.length) body = newPage();
    const question = blocks[0].getAttribute("data-of");
    body.append(...(question ? [made("h2", "", `${question}, continued`)] : []), ...blocks);
  }

  /** @param {Element[]} run a story and its parts */
  function placeWhole(run) {
    if (fits(run)) return;
    // Only a question that is longer than a page is divided. Its story stays with its first part.
    const current = body;
    body = newPage();
    if (fits(run)) return;
    body.parentElement?.remove();
    body = current;
    place(run.slice(0, 2));
    for (const block of run.slice(2)) place([block]);
  }

  for (const run of runs) if (run.length) (run.length > 2 ? placeWhole : place)(run);
  const last = section.children.length;
  if (last % 2) newPage().append(made("p", "spare", section.dataset.spare));
  for (const [k, footer] of [...section.querySelectorAll("footer")].entries()) {
    const where = `${section.dataset.name}, page ${k + 1} of ${section.children.length}`;
    footer.textContent = where + (k + 1 === last ? ". End of the questions." : "");
  }
}

window.addEventListener("load", () => {
  for (const section of document.querySelectorAll("section")) layOut(section);
});
