"""What a comparison gives, and how it prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ._solve import Part, Puzzle

if TYPE_CHECKING:
    from ._native import StandingFields


class Tally(NamedTuple):
    """Of the inputs that a solver got, how many it answered wrongly, and how many not at all."""

    checked: int
    wrong: int
    failed: int

    def __str__(self) -> str:
        faults = {"WRONG": self.wrong, "FAILED": self.failed}
        found = ", ".join(f"{count} {word}" for word, count in faults.items() if count)
        return f"{found} of {self.checked}" if found else f"{self.checked} agree"


class Timing(NamedTuple):
    """Seconds for one input. The spread is the range of the middle half."""

    mean: float
    median: float
    spread: float
    slowest: float


class SpeedUp(NamedTuple):
    """A ratio of mean times with its 99% interval. A rough one is too uncertain to use."""

    value: float
    interval: tuple[float, float] | None
    rough: bool


class PartAnswers(NamedTuple):
    """The right answer to one part, and the solver's. None stands for no solution."""

    part: Part
    expected: int | None
    found: int | None


class CounterExample(NamedTuple):
    """A small input on which a solver fails, with its answers or else the fault."""

    text: str
    parts: list[PartAnswers]
    fault: str | None


@dataclass(frozen=True)
class Standing:
    """How one solver did on the inputs and on the hard cases. It prints as its verdict in words.

    `speed_up` is over the slowest solver of the comparison.
    """

    name: str
    right: bool
    real: Tally
    hard: Tally
    timing: Timing | None
    speed_up: SpeedUp | None
    counter_example: CounterExample | None
    _verdict: str = field(repr=False)

    def __str__(self) -> str:
        return self._verdict


def standing(fields: StandingFields) -> Standing:
    """From the library's form."""
    example, verdict = None, fields["verdict"]
    if fields["counter_example"] is not None:
        text, parts, fault = fields["counter_example"]
        example = CounterExample(text, [PartAnswers(*part) for part in parts], fault)
    if fields["needs_nobody_home"]:
        verdict += (
            "\nIt fails only where an amphipod starts at home at the bottom of its room. "
            "If it may count on there being none, pass `nobody_home=True`.\n"
        )
    return Standing(
        name=fields["name"],
        right=fields["right"],
        real=Tally(*fields["real"]),
        hard=Tally(*fields["hard"]),
        timing=None if fields["timing"] is None else Timing(*fields["timing"]),
        speed_up=None if fields["speed_up"] is None else SpeedUp(*fields["speed_up"]),
        counter_example=example,
        _verdict=verdict,
    )


def _rounded(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def _time(seconds: float) -> str:
    for unit, size in ("s", 1.0), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{_rounded(seconds / size)} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def _cells(standing: Standing) -> list[str]:
    timing, speed_up = standing.timing, standing.speed_up
    interval = "-"
    if speed_up is not None and speed_up.value != 1:
        interval = " to ".join(map(_rounded, speed_up.interval or ()))
        interval = f"{interval} (too wide to use)".strip() if speed_up.rough else interval
    return [
        standing.name,
        "reference" if standing.name == "auto" else str(standing.real),
        str(standing.hard) if standing.hard.checked else "-",
        *(("-", "-") if timing is None else (_time(timing.mean), _time(timing.median))),
        "-" if speed_up is None else f"{_rounded(speed_up.value)}x",
        interval,
    ]


@dataclass(frozen=True)
class Report:
    """The `standings` from first to last: right before wrong, then fast before slow.

    It prints as a table, followed by any counter-examples. `report[name]` is one standing.
    """

    puzzle: Puzzle
    inputs: int
    standings: list[Standing]

    @property
    def right(self) -> bool:
        """Whether every solver gave every answer right."""
        return all(standing.right for standing in self.standings)

    def __getitem__(self, name: str) -> Standing:
        return {standing.name: standing for standing in self.standings}[name]

    def __str__(self) -> str:
        header = ["solver", "inputs", "hard cases", "mean", "median", "speed-up", "99% interval"]
        rows = [header, *map(_cells, self.standings)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        table = "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
        )
        verdicts = (str(standing).rstrip() for standing in self.standings if not standing.right)
        title = f"{self.puzzle}, {self.inputs:,} inputs, time for one input"
        return "\n\n".join([title, table, *verdicts])

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"
