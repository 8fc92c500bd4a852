import { button, element, watch } from "./dom.js";

function render({ model, el }) {
  const area = element("textarea", "", {
    rows: 3,
    spellcheck: "false",
    "aria-label": "Puzzle text",
    placeholder: "Paste a puzzle here",
  });
  const load = () => model.send({ text: area.value });
  const copy = button("Copy", async () => {
    area.select();
    // The clipboard API needs https or localhost, which a classroom server may lack.
    await (navigator.clipboard?.writeText(area.value) ?? Promise.reject()).catch(() =>
      document.execCommand("copy"),
    );
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), 1200);
  });
  area.addEventListener("focus", () => area.select());
  area.addEventListener("input", (event) => event.inputType === "insertFromPaste" && load());
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    load();
  });
  const buttons = element("div", "", {}, copy, button("Load", load, "Use this text (Ctrl+Enter)"));
  el.append(element("div", "pw-widget pw-text", { "data-lm-suppress-shortcuts": "true" }, area, buttons));
  watch(model, ["value"], () => (area.value = model.get("value")));
}

export default { render };
