// A Stepper whose film comes from stepper.py, under a box that picks one of several solutions.
import { button, element, setText, watch } from "../web/dom.js";
import { Stepper } from "../web/stepper.js";

function tell(model, name, value) {
  if (model.get(name) === value) return;
  model.set(name, value);
  model.save_changes();
}

function picker(model) {
  const box = element("input", "pw-select", { type: "number", min: 1, "aria-label": "Solution" });
  const total = element("span");
  const pick = (number) => tell(model, "number", (box.value = Math.max(1, Math.min(number, box.max))));
  const step = (by) => pick(((model.get("number") + by - 1 + Number(box.max)) % box.max) + 1);
  const read = () => pick(box.value ? Math.round(box.valueAsNumber) : model.get("number"));
  box.addEventListener("change", read);
  box.addEventListener("keydown", ({ key }) => key === "Enter" && read()); // JupyterLab stops its change event
  const steps = [button("Previous", () => step(-1)), button("Next", () => step(1))];
  const root = element("div", "pw-toolbar pw-numbers", {}, "Solution", box, total, ...steps);
  watch(model, ["number", "count"], () => {
    root.hidden = !(model.get("count") > 1);
    box.max = model.get("count") ?? 1;
    box.value = model.get("number") ?? 1;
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
