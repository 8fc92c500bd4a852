import { button, element, setText, watch } from "./dom.js";

const SIGNS = { solved: "✓", impossible: "✕", unknown: "?", error: "!", note: "i" };

// ipywidgets gives a slider's handle no name, so a screen reader would call them all "slider".
function nameSliders(panel) {
  for (const slider of panel?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

function render({ model, el }) {
  const sign = element("span", "pw-sign", { "aria-hidden": "true" });
  const text = element("span", "pw-status-text", { role: "status" });
  const cancel = button("Cancel", () => model.send({ action: "cancel" }));
  const root = element("div", "pw-widget pw-status", {}, sign, text, cancel);
  el.append(root);
  watch(model, ["kind", "text", "cancel"], () => {
    root.dataset.kind = model.get("kind");
    root.hidden = !model.get("text");
    text.setAttribute("aria-busy", model.get("cancel")); // progress is too chatty to read aloud
    setText(sign, SIGNS[model.get("kind")] ?? "");
    setText(text, model.get("text"));
    cancel.hidden = !model.get("cancel");
  });
  const onScreen = new ResizeObserver(() => nameSliders(root.closest(".pw-panel")));
  onScreen.observe(root);
  return () => onScreen.disconnect();
}

export default { render };
