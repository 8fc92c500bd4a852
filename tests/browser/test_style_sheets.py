"""A widget looks the same whichever others a notebook shows."""

import pytest
from playwright.sync_api import expect

from puzzlewidgets.web.bundler import PACKAGE
from tests.browser.test_legible import LAPTOP, PHONE, SETTLED

SHARED = [PACKAGE / "web" / name for name in ("theme.css", "board.css", "play_area.css")]
# A page's sheet is never in a notebook, and neither is the app's.
OWN = [
    path
    for path in sorted(PACKAGE.rglob("*.css"))
    if path not in SHARED and path.name != "page.css" and path.parent.name != "app"
]

# Each element whose style depends on the order of the sheets, with a property that differs.
ORDER_MATTERS = """(sheets) => {
    const ours = ".pw-widget, .pw-widget *, .pw-panel, .pw-panel *";
    const nodes = [...document.querySelectorAll(ours)];
    const style = document.body.appendChild(document.createElement("style"));
    const still = "* { transition: none !important; animation: none !important; }";
    const propertiesOf = ({ style = [], cssRules = [] }) =>
        [...style, ...[...cssRules].flatMap(propertiesOf)];
    style.textContent = sheets.join("");
    const names = [...new Set(propertiesOf(style.sheet))];
    const valuesWith = (ordered) => {
        style.textContent = ordered.join("") + still;
        const styles = nodes.map((node) => node.computedStyleMap());
        return styles.map((each) => names.map((name) => String(each.get(name))));
    };
    const [forward, backward] = [sheets, sheets.toReversed()].map(valuesWith);
    style.remove();
    const faults = nodes.flatMap((node, at) => {
        const name = names.find((_, index) => forward[at][index] !== backward[at][index]);
        return name ? [`${node.getAttribute("class")}: ${name}`] : [];
    });
    return [...new Set(faults)];
}"""

SCREENS = {  # each widget, and a part that shows once it is ready
    "pw.Explorer(match3)": ".pw-block",
    "pw.Explorer(blockgrid, mode='campaign')": ".pw-levels button",
    "pw.Player(pw.build_campaign(match3, chapters=2, levels=2))": ".pw-levels button",
    "pw.Player(kanoodle.generate(seed=1))": ".pw-tray .pw-piece",
    "pw.Player(match3.parse('RR.R'), edit=True)": ".pw-brush",
    "pw.Player(blockgrid.parse('#../.../... #'), edit=True)": ".pw-spare button",
    "pw.SetBrowser(pw.tabulate([match3.parse('RR.R')]))": ".pw-block",
    "pw.SweepView(match3, x='blocks', y='colors', samples=2)": ".pw-controls",
    "pw.SearchView(match3.parse('R.R.R'))": ".pw-toolbar",
    "pw.Experiment([match3.parse('RR.R')], participant='p01')": ".pw-introduction",
}


@pytest.mark.parametrize("widget", SCREENS)
def test_the_order_of_the_style_sheets_changes_nothing(notebook, widget):
    """Each widget brings a copy of the shared sheets, which may come after another's own."""
    page = notebook.run(widget)
    expect(page.locator(f"{SCREENS[widget]}:visible").first).to_be_visible()
    sheets = [path.read_text(encoding="utf-8") for path in SHARED + OWN]
    for size in LAPTOP, PHONE:
        page.set_viewport_size(size)
        page.evaluate(SETTLED)
        assert page.evaluate(ORDER_MATTERS, sheets) == []
