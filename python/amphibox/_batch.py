"""Solving many inputs, and handing the results to a data frame."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from . import _native
from ._arguments import thread_count
from ._solve import Part, Puzzle, Reason, Text

if TYPE_CHECKING:
    import pandas
    import polars


class Row(NamedTuple):
    """What came of one input of a batch: the fields of a `Solution`, or those of a `Refused`.

    `error` is the refusal's kind, and None for an input that was solved.
    """

    puzzle: Puzzle | None
    part1: int | None
    part2: int | None
    reason1: Reason | None
    reason2: Reason | None
    error: str | None = None
    message: str | None = None
    line: int | None = None
    column: int | None = None


_Item = TypeVar("_Item")
_NUMBERS = ("part1", "part2", "line", "column")


class Results:
    """A `Row` for each input, in order. `pandas.DataFrame` and `polars.DataFrame` take it as it is.

    It is not a list, because Polars guesses the types of a list from its first 100 rows, and then
    fails on the first refusal after them.
    """

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._rows = list(rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Results: ...
    def __getitem__(self, index: int | slice) -> Row | Results:
        return Results(self._rows[index]) if isinstance(index, slice) else self._rows[index]

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Results) else NotImplemented

    def __repr__(self) -> str:
        refused = sum(row.error is not None for row in self)
        return f"<Results: {len(self) - refused:,} solved, {refused:,} refused>"

    def columns(self) -> dict[str, list[Any]]:
        """A list for each field of `Row`."""
        return {name: [row[at] for row in self] for at, name in enumerate(Row._fields)}

    def to_pandas(self) -> pandas.DataFrame:
        """A frame whose numbers stay integers beside missing ones, and do not turn to floats."""
        import pandas

        return pandas.DataFrame(self.columns(), dtype=object).astype(_types("Int64", "string"))

    def to_polars(self) -> polars.DataFrame:
        """A frame with the same types whatever the rows hold."""
        import polars

        return polars.DataFrame(self.columns(), schema=_types(polars.Int64, polars.String))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The Arrow interface, through which Polars and PyArrow read. It borrows their encoder."""
        if "polars" in sys.modules:
            return self.to_polars().__arrow_c_stream__(requested_schema)
        arrow = import_module("pyarrow")
        table = arrow.table(self.columns(), arrow.schema(_types(arrow.int64(), arrow.string())))
        return table.__arrow_c_stream__(requested_schema)


def _types(number: object, text: object) -> dict[str, Any]:
    return {name: number if name in _NUMBERS else text for name in Row._fields}


def iterate(texts: Iterable[_Item]) -> Iterator[_Item]:
    """Refuses the iterables whose items are not what the caller meant."""
    if isinstance(texts, Text):
        raise TypeError("found one input; expected many, such as `[text]`")
    if isinstance(texts, Mapping):
        raise TypeError("found a mapping, which gives its keys; pass its `.values()`")
    if hasattr(texts, "readline"):
        raise TypeError("found a file, which gives its lines; pass `[file.read()]`")
    if hasattr(type(texts), "columns"):
        raise TypeError("found a table; pass the column that holds the inputs")
    return iter(texts)


def solve_batch(
    texts: Iterable[Text],
    *,
    part: Part | None = None,
    engine: str = "auto",
    threads: int | None = None,
) -> Results:
    r"""Solves inputs in vector lanes and on threads, without the GIL. Ctrl-C stops it.

    A refused input is a row like any other. `threads` is one for each processor unless given.

    >>> [(row.part1, row.error) for row in solve_batch(["#@O.#\n\n>\n", ""])]
    [(3, None), (None, 'empty')]
    """
    rows = _native.solve_batch(iterate(texts), part, engine, thread_count(threads))
    return Results(starmap(Row, rows))
