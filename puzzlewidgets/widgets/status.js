import { button, element, setText, watch } from "../web/dom.js";
import { watchKernel } from "../web/kernel.js";
import { reclaimKeys } from "../web/keys.js";

const SIGNS = { solved: "✓", won: "★", impossible: "✕", unknown: "?", error: "!", stopped: "!", note: "i" };

// ipywidgets gives a slider's handle no name, so a screen reader would call them all "slider".
function nameSliders(panel) {
  for (const slider of panel?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

// A long text is set tighter. If that is not enough, the line hangs over what is below it.
function squeeze(line) {
  line.classList.remove("pw-tight");
  line.classList.toggle("pw-tight", line.offsetHeight > line.parentElement.clientHeight);
}

function render({ model, el }) {
  const sign = element("span", "pw-sign", { "aria-hidden": "true" });
  const text = element("span", "pw-status-text", { role: "status" });
  const cancel = button("Cancel", () => model.send({ action: "cancel" }));
  const offers = element("span", "pw-offers");
  const line = element("div", "pw-status", {}, sign, text, offers, cancel);
  const root = element("div", "pw-widget pw-status-room", {}, element("div", "pw-status-slot", {}, line));
  let trouble = "";
  root.hidden = true;
  el.append(root);

  function draw() {
    const [kind, words] = trouble ? ["stopped", trouble] : [model.get("kind"), model.get("text")];
    line.dataset.kind = kind;
    line.hidden = !words;
    root.hidden &&= !words;
    text.setAttribute("aria-busy", model.get("cancel")); // progress is too chatty to read aloud
    setText(sign, SIGNS[kind] ?? "");
    setText(text, words);
    cancel.hidden = Boolean(trouble) || !model.get("cancel");
    offers.hidden = Boolean(trouble) || !offers.children.length;
    squeeze(line);
  }

  watch(model, ["_labels"], () =>
    offers.replaceChildren(...model.get("_labels").map((label) => button(label, () => model.send({ label })))),
  );
  watch(model, ["kind", "text", "cancel", "_labels"], draw);
  const unwatch = watchKernel(model, (sentence) => {
    trouble = sentence;
    draw();
  });
  const onScreen = new ResizeObserver(() => {
    nameSliders(root.closest(".pw-panel"));
    squeeze(line);
    reclaimKeys();
  });
  onScreen.observe(root);
  return () => {
    onScreen.disconnect();
    unwatch();
  };
}

export default { render };
