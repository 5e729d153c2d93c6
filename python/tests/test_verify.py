import json
import pickle

import pytest

import amphibox


@pytest.fixture
def read(cases):
    return lambda name: (cases / "traces" / f"{name}.txt").read_bytes()


@pytest.mark.parametrize(
    ("names", "puzzle"),
    [(["burrow-dearer"], "burrow"), (["warehouse", "warehouse-wrong"], "warehouse")],
)
def test_a_fault_is_the_one_that_the_program_stored(names, puzzle, read, project):
    stored = json.loads((project / f"tests/released/d4ddb8e/verify-{puzzle}.json").read_bytes())
    found = amphibox.verify(*map(read, names))
    assert (found.puzzle, found.right, found.undecided, bool(found)) == (puzzle, *[False] * 3)
    (game,), (expected,) = found.games, stored["games"]
    for name in "part", "verdict", "boards", "moves", "finished", "answer":
        assert getattr(game, name) == expected[name]
    for name in "move", "line", "cause", "before", "found", "expected":
        assert getattr(game.fault, name) == expected["fault"][name]
    assert isinstance(game.fault.better, amphibox.Step) == (puzzle == "burrow")
    assert pickle.loads(pickle.dumps(found)) == found
    assert game.fault.message[1:20] in str(found)


def test_a_right_game_is_true(read):
    assert amphibox.verify(read("warehouse"), read("warehouse-right").decode())
    (game,) = amphibox.verify(read("burrow-best")).games
    assert (game.verdict, game.fault, game.total) == ("right", None, game.answer)


def test_what_cannot_be_read_raises(read):
    with pytest.raises(ValueError, match="needs a trace"):
        amphibox.verify(read("warehouse"))
    for texts in ("", "#@#"), (read("warehouse"), "no boards"):
        with pytest.raises(amphibox.Refused):
            amphibox.verify(*texts)


def test_hints_lead_to_the_least_energy_and_do_not_name_it():
    text = amphibox.burrows(1, seed=1)[0]
    least = amphibox.solve(text).part1
    hint = amphibox.hint(text)
    assert (hint.part, amphibox.hint(text, part=2).part) == (1, 2)
    while hint.step:
        assert hint.prospect == "best"
        assert str(least) not in f"{hint} {hint!r} {hint.where_to}"
        text, total = f"{text}\n{hint.step.board}", hint.step.total
        hint = amphibox.hint(text)
    assert total == least
    assert str(hint) == "Everyone is home, with the least energy."
    with pytest.raises(ValueError, match="part 2"):
        amphibox.hint(text, part=2)
    with pytest.raises(amphibox.Refused, match="for a burrow"):
        amphibox.hint("#@O.#\n\n>\n")
