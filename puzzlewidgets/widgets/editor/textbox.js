// The text of the board on screen. What the user has typed is kept until the kernel takes it.
import { button, element, setText, watch, withKey } from "../../web/dom.js";

async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard API needs https or localhost, which a classroom server may lack.
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }
}

function copyButton(label, text) {
  const made = button(label, async () => {
    await copyText(text());
    made.textContent = "Copied";
    setTimeout(() => (made.textContent = label), 1200);
  });
  return made;
}

function render({ model, el }) {
  const area = element("textarea", "", { rows: 2, spellcheck: "false", placeholder: "Paste a puzzle here" });
  area.id = `pw${Math.random().toString(36).slice(2)}`;
  const error = element("div", "pw-text-error");
  const warning = element("div", "pw-text-warning", { role: "alert" });
  let typed = null; // text of the user's that is not on the board
  let shown, panel;

  // The board's own element knows best: a step of a solution never reaches the kernel.
  function onScreen() {
    const boards = [...(panel?.querySelectorAll("[role=grid]") ?? [])];
    return boards.find((board) => board.offsetParent)?.dataset.position ?? model.get("value");
  }

  function follow(force = false) {
    const text = onScreen();
    if (force || text !== shown) area.value = shown = text;
    copyStart.hidden = text === model.get("value");
    bringBack.hidden = !typed || typed === area.value;
    area.setAttribute("aria-invalid", Boolean(model.get("error")) && typed === area.value);
  }

  const load = () => model.send({ text: area.value });
  const copyStart = copyButton("Copy start", () => model.get("value"));
  const bringBack = button("Bring back my text", () => ((area.value = typed), follow()));
  const buttons = [copyButton("Copy", onScreen), copyStart, button("Load", load, withKey("Use this text", "Ctrl+Enter")), bringBack];

  area.addEventListener("input", () => ((typed = area.value), follow()));
  area.addEventListener("paste", (event) => {
    event.preventDefault();
    area.value = event.clipboardData.getData("text/plain"); // all of it, wherever the caret is
    typed ||= area.value;
    load();
  });
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    load();
  });
  model.on("msg:custom", ({ taken }) => {
    if (taken === typed) typed = null;
    if (taken === area.value) follow(true);
  });

  const label = element("label", "", { for: area.id }, "Puzzle text");
  const root = element("div", "pw-widget pw-text", {}, label, area, element("div", "pw-toolbar", {}, ...buttons), error, warning);
  el.append(root);
  watch(model, ["value", "error", "warning"], () => {
    setText(error, model.get("error"));
    setText(warning, model.get("warning"));
    follow();
  });

  const changes = new MutationObserver(() => follow());
  const placed = new ResizeObserver(() => {
    panel = root.closest(".pw-explorer, .pw-editor");
    if (panel) changes.observe(panel, { subtree: true, attributeFilter: ["data-position", "aria-selected"] });
    follow();
  });
  placed.observe(root);
  return () => [changes, placed].forEach((observer) => observer.disconnect());
}

export default { render };
