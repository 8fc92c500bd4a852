"""What `puzzlewidgets lab` shows beside the notebook."""

from playwright.sync_api import expect


def test_no_pop_up_asks_about_news(notebook, server):
    settings = server.api("settings/@jupyterlab/apputils-extension:notification", under="lab/api")
    assert settings["schema"]["properties"]["checkForUpdates"]["default"] is False
    page = notebook.write("pw.Player(match3.parse('R.R.R'))", fresh=True).run()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
