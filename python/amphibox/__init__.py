r"""Fast, exact solvers for two Advent of Code puzzles, and a checker for your own.

The puzzles are Warehouse Woes (2024 day 15) and Amphipod (2021 day 23).

>>> solve("#@O.#\n\n>\n").part1
3
>>> solve_batch(warehouses(100, seed=7))
<Results: 100 solved, 0 refused>
"""

from ._batch import Results, Row, solve_batch
from ._board import Board
from ._census import Census, Position, census, census_positions
from ._compare import WrongSolver, check, compare
from ._explain import Hallway, Replay, Room, Route, Step, Turn, explain
from ._generate import Series, burrows, warehouses
from ._native import VERSION as _VERSION
from ._report import CounterExample, PartAnswers, Report, SpeedUp, Standing, Tally, Timing
from ._solve import Refused, Solution, engines, solve

__version__ = _VERSION

__all__ = [
    "Board",
    "Census",
    "CounterExample",
    "Hallway",
    "PartAnswers",
    "Position",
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
    "Step",
    "Tally",
    "Timing",
    "Turn",
    "WrongSolver",
    "burrows",
    "census",
    "census_positions",
    "check",
    "compare",
    "engines",
    "explain",
    "solve",
    "solve_batch",
    "warehouses",
]

# Tracebacks and pickles then name the public module, which is the only one that will stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
