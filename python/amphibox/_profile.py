"""Finding out why a Python solver is slow."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._answers import Function
from ._arguments import seconds, within
from ._compare import WrongSolver, _caller, _name, _supplies
from ._report import read_report
from ._solve import Part, Puzzle


class Advice(NamedTuple):
    """A cause of slowness, such as `slow-start`, with its measurement and what to change."""

    slowness: str
    evidence: str
    change: str


@dataclass(frozen=True, repr=False)
class Profile:
    """Where a solver's time goes. It prints as the report of `amphibox profile --solver`.

    `seconds` is its time for a real input, and `figures` has all that the program's JSON has for
    one solver.
    """

    puzzle: Puzzle
    seconds: float
    advice: list[Advice]
    next_rung: str | None
    figures: dict[str, Any]
    _words: str = field(compare=False)

    def __repr__(self) -> str:
        return self._words


def profile(
    function: Function,
    puzzle: Puzzle | None = None,
    *,
    part: Part | None = None,
    seed: int = 0,
    nobody_home: bool = False,
    timeout: float | None = None,
    budget: float = 60,
) -> Profile:
    """Times a solver on inputs that vary its work, and says what to change.

    The function and the options are as for `check`, and a solver that is not right raises
    `WrongSolver`. `budget` is about the most seconds to take.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    caller = _caller(function, timeout)
    puzzle, *others = _supplies([caller], puzzle, part, None)
    if others:
        raise ValueError('a profile is of one puzzle; pass "warehouse" or "burrow" as `puzzle`')
    settings: _native._ProfileSettings = {
        "puzzle": puzzle,
        "part": part,
        "seed": within("seed", seed, 0),
        "nobody_home": bool(nobody_home),
        "budget": seconds("budget", budget),
    }
    words, stored = _native.profile((_name(function), caller), settings)
    if words is None:
        raise WrongSolver(read_report(stored).standings[0])
    figures = json.loads(stored)
    advice = [Advice(it["slowness"], it["evidence"], it["change"]) for it in figures["advice"]]
    return Profile(
        puzzle, figures["seconds"]["value"], advice, figures["next_rung"], figures, words
    )
