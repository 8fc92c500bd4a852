// As it starts, JupyterLite opens its file browser several times. On a phone that leaves no room
// for the notebook, so this keeps it shut until the visitor first touches the page.
const NARROW = 760; // px

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 100));
const { shell } = window.jupyterapp;

function makeRoom() {
  if (innerWidth < NARROW && !shell.leftCollapsed) shell.collapseLeft();
}

shell.layoutModified.connect(makeRoom);
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => shell.layoutModified.disconnect(makeRoom), { capture: true });
}
