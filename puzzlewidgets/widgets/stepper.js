// A Stepper whose film comes from stepper.py, under a box that picks one of several solutions.
import { button, element, setText, watch } from "../web/dom.js";
import { Stepper } from "../web/stepper.js";
import { correctionLine, onTyped } from "../web/typed.js";

function tell(model, name, value) {
  if (model.get(name) === value) return;
  model.set(name, value);
  model.save_changes();
}

function picker(model) {
  const box = element("input", "pw-select", { type: "number", min: 1, "aria-label": "Solution" });
  const total = element("span");
  const correction = correctionLine();
  const pick = (number) => tell(model, "number", number);
  const step = (by) => pick(((model.get("number") + by - 1 + Number(box.max)) % box.max) + 1);
  onTyped(box, correction, pick);
  const steps = [button("Previous", () => step(-1)), button("Next", () => step(1))];
  const root = element("div", "pw-toolbar pw-numbers", {}, "Solution", box, total, ...steps, correction);
  watch(model, ["number", "count"], () => {
    root.hidden = !(model.get("count") > 1);
    box.max = model.get("count") ?? 1;
    box.value = box.defaultValue = model.get("number") ?? 1;
    correction.textContent = "";
    setText(total, `of ${Number(box.max).toLocaleString("en")}`);
  });
  return root;
}

function render({ model, el }) {
  let report;
  const stepper = new Stepper((index) => {
    // The kernel hears where the user has stopped. No step waits for it.
    clearTimeout(report);
    const showing = model.get("_showing");
    report = setTimeout(() => {
      if (model.get("index") !== index) model.set("_step", [showing, Date.now()]);
      tell(model, "index", index);
    }, 200);
  });
  if (model.get("count") !== undefined) stepper.root.prepend(picker(model));
  el.append(stepper.root);
  watch(model, ["_showing"], () => stepper.load(model.get("_film"), model.get("index")));
  // anywidget does not follow a change of class.
  watch(model, ["_dom_classes"], () => el.classList.toggle("pw-stale", model.get("_dom_classes").includes("pw-stale")));
  model.on("change:index", () => {
    if (model.get("index") !== stepper.transport.index) stepper.transport.jump(model.get("index"));
  });
  return () => {
    clearTimeout(report);
    stepper.close();
  };
}

export default { render };
