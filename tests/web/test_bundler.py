import pytest

from puzzlewidgets.web.bundler import PACKAGE, script


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.js")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_each_module_joins_into_a_text_that_a_page_can_hold(path):
    lines = script(path).splitlines()
    assert [line for line in lines if line.startswith(("import ", "export "))] == lines[:1]
    assert not any("</script" in line for line in lines)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('import * as all from "./a.js";', "cannot be joined"),
        ('import { a } from "./a.js";', "each other"),
    ],
)
def test_what_cannot_be_joined_is_refused(tmp_path, source, cause):
    (tmp_path / "a.js").write_text(source)
    with pytest.raises(ValueError, match=cause):
        script(tmp_path / "a.js")
