// The level grid in a notebook. The browser keeps its ticks.
import { watch } from "../web/dom.js";
import { LevelGrid } from "../web/level_grid.js";
import { keep, recall } from "../web/storage.js";

function render({ model, el }) {
  const grid = new LevelGrid(model.get("levels"), (level) => model.send({ level }));
  el.append(grid.root);

  watch(model, ["level", "won"], () => {
    const kept = recall(model.get("name")); // read afresh: another page may have added to it
    const earlier = Array.isArray(kept) ? kept : [];
    const done = new Set([...earlier, ...model.get("won").map(String)]);
    keep(model.get("name"), [...done]);
    const open = model.get("level");
    grid.root.hidden = !open;
    if (open) grid.show(open, (level) => done.has(String(level)));
  });
}

export default { render };
