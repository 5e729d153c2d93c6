import pickle

import pytest

import amphibox
from amphibox import _answers


def test_a_profile_says_what_the_time_follows(monkeypatch):
    # The solver moves a clock of its own, as if it looked at each cell on every move.
    now = 0

    def copying(text):
        nonlocal now
        rows, moves = text.split("\n\n")
        now += len(rows) * len(moves)
        return amphibox.solve(text).part1

    monkeypatch.setattr(_answers, "perf_counter_ns", lambda: now)
    profile = amphibox.profile(copying, part=1, budget=1e-9)
    assert [advice.slowness for advice in profile.advice] == ["map-copied-to-move"]
    assert (profile.puzzle, profile.next_rung) == ("warehouse", None)
    assert profile.seconds == pytest.approx(2550 * 20_000e-9, rel=0.02)
    assert str(profile).startswith("copying takes 5")
    assert pickle.loads(pickle.dumps(profile)) == profile


def test_a_wrong_solver_is_not_profiled():
    with pytest.raises(amphibox.WrongSolver) as raised:
        amphibox.profile(
            lambda text: amphibox.solve(text.replace("<<", "<")).part1, "warehouse", part=1
        )
    assert "<<" in raised.value.standing.counter_example.text
