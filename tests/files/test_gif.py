import pytest
from PIL import Image, ImageSequence

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core.frames import solution_frames


@pytest.mark.parametrize(
    "position", [match3.parse(".RR/.BB/.BR"), blockgrid.generate(seed=1)], ids=lambda at: at.game
)
def test_a_gif_rests_on_each_scene_of_the_solution(position, tmp_path):
    pw.save(position, tmp_path / "a.gif", seconds=0.5, width=300)
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [(f.info["duration"], f.convert("RGB")) for f in ImageSequence.Iterator(gif)]
        assert (gif.width, gif.info["loop"]) == (300, 0)
    rests = [image for duration, image in frames if duration >= 500]
    assert len(rests) == len(solution_frames(pw.core.game_of(position).solve(position)))
    captions = {image.crop((0, image.height - 45, 300, image.height)).tobytes() for image in rests}
    assert len(captions) > 3


@pytest.mark.parametrize(
    ("thing", "options", "words"),
    [
        (match3.parse("RR./BRB"), {}, "no solution to animate. Impossible"),
        ([match3.parse("RR.R")], {}, "one solution"),
        (match3.parse("RR.R"), {"fps": 2}, "no option 'fps'. It has seconds, width"),
        (match3.parse("RR.R"), {"seconds": 0}, "seconds must be"),
    ],
)
def test_what_cannot_be_animated_is_refused_and_leaves_no_file(thing, options, words, tmp_path):
    with pytest.raises((TypeError, ValueError), match=words):
        pw.save(thing, tmp_path / "a.gif", **options)
    assert not list(tmp_path.iterdir())
