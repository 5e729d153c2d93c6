r"""Fast, exact solvers for two Advent of Code puzzles, and a checker for your own.

The puzzles are Warehouse Woes (2024 day 15) and Amphipod (2021 day 23).

>>> solve("#@O.#\n\n>\n").part1
3
>>> solve_batch(warehouses(100, seed=7))
<Results: 100 solved, 0 refused>
"""

from ._answer import AnswerCheck, Fit, PartCheck, check_answer
from ._batch import Results, solve_batch
from ._board import Board
from ._census import Census, Position, census, census_positions
from ._compare import WrongSolver, check, compare
from ._explain import Hallway, Replay, Room, Route, Step, Turn, explain
from ._generate import Series, burrows, warehouses
from ._hint import Hint, hint
from ._native import VERSION as _VERSION
from ._profile import Advice, Profile, profile
from ._report import CounterExample, PartAnswers, Report, SpeedUp, Standing, Tally, Timing
from ._rows import NamedRow, Row, StatsRow
from ._solve import Refused, Solution, engines, solve
from ._verify import Game, Note, Verification, WrongMove, verify

__version__ = _VERSION

__all__ = [
    "Advice",
    "AnswerCheck",
    "Board",
    "Census",
    "CounterExample",
    "Fit",
    "Game",
    "Hallway",
    "Hint",
    "NamedRow",
    "Note",
    "PartAnswers",
    "PartCheck",
    "Position",
    "Profile",
    "Refused",
    "Replay",
    "Report",
    "Results",
    "Room",
    "Route",
    "Row",
    "Series",
    "Solution",
    "SpeedUp",
    "Standing",
    "StatsRow",
    "Step",
    "Tally",
    "Timing",
    "Turn",
    "Verification",
    "WrongMove",
    "WrongSolver",
    "burrows",
    "census",
    "census_positions",
    "check",
    "check_answer",
    "compare",
    "engines",
    "explain",
    "hint",
    "profile",
    "solve",
    "solve_batch",
    "verify",
    "warehouses",
]

# Tracebacks and pickles then name the public module, which is the only one that will stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
