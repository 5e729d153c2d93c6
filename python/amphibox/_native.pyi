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
    "CENSUS_DEPTH",
    "STATS",
    "VERSION",
    "Cursor",
    "Listing",
    "check_answer",
    "compare",
    "engines",
    "explain",
    "generate",
    "hints",
    "merge_census",
    "page",
    "profile",
    "puzzle_of",
    "puzzles_of",
    "solve",
    "solve_batch",
    "take_census",
    "tally_words",
    "tidy_census",
    "verify",
]

VERSION: str
CENSUS_DEPTH: int
STATS: list[str]

def solve(
    text: Text, part: int | None, engine: str
) -> tuple[Puzzle, int | None, int | None, Reason | None, Reason | None]: ...
def solve_batch(
    items: Iterator[Text], part: int | None, engine: str, threads: int | None, stats: bool
) -> tuple[list[tuple[Any, ...]], list[list[int | None]]]: ...
def puzzle_of(text: Text) -> Puzzle: ...
def engines() -> list[str]: ...
def generate(puzzle: Puzzle, given: dict[str, object], index: int | None) -> str: ...

@final
class Cursor:
    def moves(self) -> str: ...
    def board(self, after: int) -> tuple[str, int, _Cell]: ...
    def turn(
        self, after: int
    ) -> tuple[str, Literal["step", "wall", "push", "blocked"], int, list[_Cell]]: ...

def explain(text: Text, part: int) -> tuple[str, Cursor | _Route | None]: ...
def page(text: Text, part: int, open_at: int) -> str: ...
def verify(text: Text, trace: Text | None) -> dict[str, Any]: ...
def hints(text: Text) -> list[dict[str, Any]]: ...
def check_answer(text: Text, answer: int, part: int | None, reveal: bool) -> tuple[str, str]: ...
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
    count: int | None
    seed: int
    hard: bool
    nobody_home: bool
    budget: float | None
    shrink_time: float

@type_check_only
class _ProfileSettings(TypedDict):
    puzzle: Puzzle
    part: Part | None
    seed: int
    nobody_home: bool
    budget: float

_Caller: TypeAlias = Callable[[str, list[Part]], Reply]

def compare(solvers: Sequence[tuple[str, str | _Caller]], settings: Settings) -> str: ...
def profile(solver: tuple[str, _Caller], settings: _ProfileSettings) -> tuple[str | None, str]: ...
def puzzles_of(function: _Caller, part: Part | None) -> tuple[list[Puzzle], str]: ...
def tally_words(counts: tuple[int, int, int]) -> str: ...
