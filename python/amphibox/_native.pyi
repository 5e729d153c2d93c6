from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

from typing_extensions import Self

from ._answers import Reply
from ._solve import Part, Puzzle, Reason, Text

_Cell: TypeAlias = tuple[int, int]
_Step: TypeAlias = tuple[str, list[int], list[int], int, int, str]
_Route: TypeAlias = tuple[str, list[_Step], int | None]
_Request: TypeAlias = tuple[int, tuple[int, int] | None, tuple[int, int] | None]

__all__ = [
    "BURROW_DEPTH",
    "BURROW_HALLWAY",
    "BURROW_ROOMS",
    "MAP_SIDE",
    "VERSION",
    "Cursor",
    "Listing",
    "burrow",
    "check_shape",
    "compare",
    "engines",
    "explain",
    "merge_census",
    "page",
    "puzzle_of",
    "solve",
    "solve_batch",
    "take_census",
    "tidy_census",
    "warehouse",
]

VERSION: str
MAP_SIDE: int
BURROW_DEPTH: int
BURROW_HALLWAY: int
BURROW_ROOMS: int

def solve(
    text: Text, part: int | None, engine: str
) -> tuple[Puzzle, int | None, int | None, Reason | None, Reason | None]: ...
def solve_batch(
    items: Iterator[Text], part: int | None, engine: str, threads: int | None
) -> list[tuple[Any, ...]]: ...
def puzzle_of(text: Text) -> Puzzle: ...
def engines() -> list[str]: ...
def warehouse(
    index: int,
    seed: int,
    size: tuple[int, int] | None,
    walls: float | None,
    boxes: float | None,
    moves: int | None,
    hard: bool,
) -> str: ...
def burrow(
    index: int,
    seed: int,
    depth: int,
    shape: tuple[int, Sequence[int]],
    solvable: bool,
    under_way: bool,
    hard: bool,
) -> str: ...
def check_shape(hallway: int, doors: Sequence[int]) -> None: ...

@final
class Cursor:
    def moves(self) -> str: ...
    def board(self, after: int) -> tuple[str, int, _Cell]: ...
    def turn(
        self, after: int
    ) -> tuple[str, Literal["step", "wall", "push", "blocked"], int, list[_Cell]]: ...

def explain(text: Text, part: int) -> tuple[str, Cursor | _Route | None]: ...
def page(text: Text, part: int, open_at: int) -> str: ...
def take_census(request: _Request, threads: int | None) -> str: ...
def tidy_census(json: str) -> str: ...
def merge_census(shards: Sequence[str]) -> str: ...

@final
class Listing:
    def __new__(cls, request: _Request, threads: int | None) -> Self: ...
    def more(self) -> list[tuple[list[str], int | None]]: ...

@type_check_only
class Settings(TypedDict):
    puzzle: Puzzle
    part: Part | None
    inputs: list[tuple[str, Text]] | None
    count: int
    seed: int
    hard: bool
    nobody_home: bool
    budget: float | None
    shrink_time: float

@type_check_only
class StandingFields(TypedDict):
    name: str
    right: bool
    real: tuple[int, int, int]
    hard: tuple[int, int, int]
    timing: tuple[float, float, float, float] | None
    speed_up: tuple[float, tuple[float, float] | None, bool] | None
    counter_example: tuple[str, list[tuple[Part, int | None, int | None]], str | None] | None
    needs_nobody_home: bool
    verdict: str

def compare(
    entrants: Sequence[tuple[str, str | Callable[[str, list[Part]], Reply]]], settings: Settings
) -> tuple[int, list[StandingFields]]: ...
