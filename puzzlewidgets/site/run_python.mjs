// Runs the Python code on standard input in a site's own Pyodide: node run_python.mjs FOLDER
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const code = await text(process.stdin);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
try {
  const pyodide = await loadPyodide({ stdout: console.log });
  await pyodide.loadPackage("puzzlewidgets", { messageCallback: () => {} });
  await pyodide.runPythonAsync(code);
} catch (error) {
  console.error(error.message); // left to itself, Node.js would print a megabyte of source too
  process.exitCode = 1;
}
