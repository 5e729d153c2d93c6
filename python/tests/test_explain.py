import pickle
from html.parser import HTMLParser

import pytest

import amphibox

WAREHOUSE = "#######\n#@O.O.#\n#######\n\n>>>^\n"
BURROW = "#############\n#...........#\n###B#A#C#D###\n  #########\n"


class Html(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_a_replay_goes_both_ways():
    replay = amphibox.explain(WAREHOUSE)
    assert replay.moves == ">>>^"
    assert replay.board() == amphibox.Board("#######\n#..@OO#\n#######\n", 209, (1, 3))
    assert str(replay.board(after=1)) == "#######\n#.@OO.#\n#######\n"
    assert list(replay.turns()) == [
        (">", "push", 1, [(1, 2), (1, 3)]),
        (">", "push", 2, [(1, 3), (1, 5)]),
        (">", "blocked", 0, []),
        ("^", "wall", 0, []),
    ]
    with pytest.raises(ValueError, match="0 to 4"):
        replay.board(after=5)
    wide = pickle.loads(pickle.dumps(amphibox.explain(WAREHOUSE, 2)))
    assert wide.board().score == amphibox.solve(WAREHOUSE).part2


def test_a_route_sorts_the_burrow():
    route = pickle.loads(pickle.dumps(amphibox.explain(BURROW)))
    assert (route.start.text, route.energy, route.steps[-1].total) == (BURROW, 46, 46)
    assert "#A#B#C#D#" in route.steps[-1].board.text
    assert isinstance(route.steps[0].start, amphibox.Room)
    assert isinstance(route.steps[0].end, amphibox.Hallway)


def test_parts_that_have_no_story(cases):
    stuck = amphibox.explain((cases / "burrow/hallway-deadlock.txt").read_bytes())
    assert (stuck.energy, stuck.steps) == (None, [])
    wide = (cases / "warehouse/diamond.txt").read_bytes()
    assert amphibox.explain(wide).part == 2
    with pytest.raises(ValueError, match="no part 1"):
        amphibox.explain(wide, 1)
    with pytest.raises(amphibox.Refused):
        amphibox.explain("")


@pytest.mark.parametrize("text", [WAREHOUSE, BURROW])
def test_a_notebook_gets_the_page_in_a_sandbox(text):
    story = amphibox.explain(text)
    ((tag, attributes),) = Html(story._repr_html_()).tags
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == story.to_html()
    assert story.to_html().startswith("<!doctype html>")


@pytest.mark.parametrize("text", [WAREHOUSE, BURROW, "<script>O&amp;</script>"])
def test_a_board_stays_text_in_a_notebook(text):
    html = Html(amphibox.Board(text)._repr_html_())
    assert html.text == text
    assert {tag for tag, _ in html.tags} == {"pre", "span"}
