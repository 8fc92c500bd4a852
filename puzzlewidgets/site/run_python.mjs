// Runs the Python code on standard input in a site's own Pyodide: node run_python.mjs FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
try {
  const pyodide = await loadPyodide();
  await pyodide.loadPackage("puzzlewidgets", { messageCallback: () => {} });
  await pyodide.runPythonAsync(readFileSync(0, "utf8"));
} catch (error) {
  console.error(error.message); // left to itself, Node.js would print a megabyte of source too
  process.exitCode = 1;
}
