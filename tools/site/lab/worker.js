// Runs Python apart from the page, so that the page can stop it. python.js is the other end.

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;
/** @param {unknown} error */
const fail = (error) => postMessage({ failed: String(error) });

// Pyodide tells nothing of its progress, and waits for ever if a file fails. So watch its fetches.
const plainFetch = fetch;
let loaded = 0;
self.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    count(response.clone()).catch(fail);
    return response;
  } catch (error) {
    fail(error);
    throw error;
  }
};

/** @param {Response} response */
async function count(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    loaded += part.value.length;
    postMessage({ loaded });
  }
}

async function start() {
  const { loadPyodide } = await import(beside("pyodide.mjs"));
  const [python, { modules, tables }] = await Promise.all([
    loadPyodide({ indexURL: beside("."), stdin: () => null }),
    fetch(beside("checks.json")).then((response) => response.json()),
  ]);
  python.FS.mkdirTree("cartlab/lab/plain");
  for (const [name, text] of Object.entries(modules)) {
    python.FS.writeFile(`cartlab/lab/plain/${name}`, text);
  }
  const { answer } = python.pyimport("cartlab.lab.plain.page");
  addEventListener("message", ({ data }) => {
    try {
      for (const news of answer(JSON.stringify(data), tables)) {
        postMessage({ news: JSON.parse(news) });
      }
      postMessage({ done: true });
    } catch (error) {
      fail(error);
    }
  });
  postMessage({ ready: true });
}

start().catch(fail);
