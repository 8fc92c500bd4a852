from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import puzzlewidgets as pw
from puzzlewidgets import kanoodle, lesson, match3
from puzzlewidgets.lesson.ranking import Entry, PlainStandings, ranked

SVG = "{http://www.w3.org/2000/svg}"
BOARD = match3.parse(".RR/.BB/.BR")


def words_in(picture):
    return [part.text for part in ElementTree.fromstring(picture.svg).iter(SVG + "text")]


def test_a_move_can_be_a_boards_caption():
    picture = lesson.draw_boards({move: BOARD.play(move) for move in BOARD.moves()})
    assert {str(move) for move in BOARD.moves()} <= set(words_in(picture))


@pytest.mark.parametrize("text", [".RR/.BB/.BR", "R...R...R", "RRB", "..."])
def test_the_graph_says_what_matplotlibs_does(text):
    board = match3.parse(text)
    ax = pw.plot_graph(board, ax=Figure().subplots())
    said = {ax.get_title(), ax.get_xlabel(), ax.get_ylabel()}
    said |= {words.get_text() for words in (*ax.texts, *ax.get_legend().get_texts())}
    assert said <= set(words_in(lesson.draw_graph(board)))


def test_a_graph_too_large_to_read_is_refused():
    with pytest.raises(ValueError, match="more than 50 positions"):
        lesson.draw_graph(BOARD, max_positions=50)


def test_layers_have_a_log_scale_a_legend_and_a_dot_for_each_depth_before_the_win():
    result = pw.readable_solve(match3.parse("R...R...R"))
    picture = lesson.draw_layers({"<b>BFS": result})
    assert {"<b>BFS", "Depth", "1", "10", "100"} <= set(words_in(picture))
    assert len(ElementTree.fromstring(picture.svg).findall(SVG + "circle")) == result.fewest


@pytest.mark.parametrize("text", ["RR.R", "RRB", "..."])
def test_layers_of_a_tiny_search_can_be_drawn(text):
    assert "BFS" in words_in(lesson.draw_layers({"BFS": pw.readable_solve(match3.parse(text))}))


def test_what_cannot_be_drawn_is_explained():
    with pytest.raises(ValueError, match="boards is empty"):
        lesson.draw_boards({})
    with pytest.raises(TypeError, match="Expected a position, but got a result"):
        lesson.draw_boards({"start": match3.solve(BOARD)})
    with pytest.raises(TypeError, match="Expected a result"):
        lesson.draw_layers({"BFS": BOARD})
    with pytest.raises(ValueError, match="counted no layers"):
        lesson.draw_layers({"cover": kanoodle.solve(kanoodle.generate(seed=1))})


def test_a_chart_shows_in_a_notebook_that_is_not_trusted():
    assert lesson.draw_graph(BOARD)._repr_html_().startswith('<img src="data:image/svg+xml')


def test_equal_counts_share_a_rank_and_faults_come_last():
    counts = {"fault": None, "slow": 9, "quick": 4, "as quick": 4}
    rows = ranked([Entry(name, expanded=count) for name, count in counts.items()])
    assert [row[:2] for row in rows] == [
        ("quick", 1),
        ("as quick", 1),
        ("slow", 3),
        ("fault", None),
    ]


def test_plain_standings_show_the_same_as_html_and_as_text():
    table = PlainStandings([Entry("<lambda>", 1, 4, "<b>&"), Entry("mine", note="Unanswered.")])
    rows = ElementTree.fromstring(table._repr_html_()).iter("tr")
    cells = [[cell.text for cell in row if cell.text] for row in rows]
    assert cells == [line.split() for line in repr(table).splitlines()]
    assert cells[1] == ["<lambda>", "1", "4", "<b>&"]
