"""Solving one input."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from . import _native

Text: TypeAlias = str | bytes | bytearray | memoryview
Puzzle: TypeAlias = Literal["warehouse", "burrow"]
Part: TypeAlias = Literal[1, 2]
Reason: TypeAlias = Literal["unsolvable", "not-applicable"]


class Solution(NamedTuple):
    """The answers to one input.

    A part with no number has a reason, unless it was not asked for.
    """

    puzzle: Puzzle
    part1: int | None
    part2: int | None
    reason1: Reason | None
    reason2: Reason | None


class Refused(ValueError):
    """An input that is neither puzzle, is damaged, or is past a limit.

    `kind` is for programs, such as "unknown-character", and `message` is for people. `line` and
    `column` count from 1, and are None where the fault has no place.
    """

    def __init__(
        self, kind: str, message: str, line: int | None = None, column: int | None = None
    ) -> None:
        # An exception is pickled as these arguments.
        super().__init__(kind, message, line, column)
        self.kind = kind
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return f"line {self.line}, column {self.column}: {self.message}"


def solve(text: Text, *, part: Part | None = None, engine: str = "auto") -> Solution:
    r"""Solves one input of either puzzle, or raises `Refused`.

    >>> solve("#@O.#\n\n>\n")
    Solution(puzzle='warehouse', part1=3, part2=4, reason1=None, reason2=None)
    """
    return Solution._make(_native.solve(text, part, engine))


def engines() -> list[str]:
    """The names of the engines that run on this processor. All give the same answers."""
    return _native.engines()
