// Downloads and starts Python, then passes messages between the page and app_host.py.

const post = (kind, fields) => postMessage(JSON.stringify({ kind, ...fields }));

// Pyodide reports no progress, so this fetches its files for it. `sizes` has each one's bytes.
async function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let bytes = 0;
  const files = new Map();

  async function fetchFile(name) {
    const response = await fetch(`../python/${name}`);
    if (!response.ok) throw new Error(`${name} gave the error ${response.status}.`);
    const chunks = [];
    const write = (chunk) => {
      chunks.push(chunk);
      bytes += chunk.length;
      post("download", { share: Math.min(1, bytes / total) });
    };
    await response.body.pipeTo(new WritableStream({ write }));
    files.set(name, new Blob(chunks, { type: name.endsWith(".wasm") ? "application/wasm" : "" }));
  }

  await Promise.all(Object.keys(sizes).map(fetchFile));
  return files;
}

async function start({ cell, sizes }) {
  const [files, { loadPyodide }] = await Promise.all([
    download(sizes),
    import("../python/pyodide.mjs"),
  ]);
  post("downloaded");
  self.fetch = async (url) => new Response(files.get(String(url).split("/").at(-1)));
  const pyodide = await loadPyodide({ packages: ["puzzlewidgets"] });
  post("started");
  pyodide.globals.set("cell", cell);
  pyodide.globals.set("post", (text) => postMessage(text));
  const host = await pyodide.runPythonAsync(
    "from puzzlewidgets.site.front.app_host import AppHost; AppHost(cell, post)",
  );
  self.onmessage = ({ data }) => host.hear(data);
}

function fail(error) {
  post("failed", { reason: error.message });
}

self.onmessage = ({ data }) => start(data).catch(fail);
