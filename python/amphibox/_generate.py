"""Inputs from a seed, the same on every machine and the same as `amphibox generate` makes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import overload

from . import _native
from ._arguments import share, within

# With the largest map, this many moves are still within the limit on an input.
_MOST_MOVES = 50_000_000


class Series(Sequence[str]):
    """Inputs that are made as they are read. Like a `range`, it is small to slice and to pickle."""

    def __init__(self, make: Callable[[int], str], indices: range) -> None:
        self._make = make
        self._indices = indices

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[str]:
        return map(self._make, self._indices)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Series: ...
    def __getitem__(self, index: int | slice) -> str | Series:
        if isinstance(index, slice):
            return Series(self._make, self._indices[index])
        return self._make(self._indices[index])

    def __repr__(self) -> str:
        return f"<Series: {len(self):,} inputs>"


def warehouses(
    count: int,
    *,
    seed: int = 0,
    size: int | tuple[int, int] | None = None,
    walls: float | None = None,
    boxes: float | None = None,
    moves: int | None = None,
    hard: bool = False,
) -> Series:
    """Warehouses that look like real ones: 50 by 50, 7.8% wall, 25.5% box, and 20,000 moves.

    `size` is a side, or a width and a height. `walls` and `boxes` are shares of the inner cells.
    `hard` makes the stacks of boxes that catch mistakes.

    >>> print(warehouses(1, size=(6, 3), walls=0, boxes=1, moves=0)[0].strip())
    ######
    #O@OO#
    ######
    """
    if size is not None:
        width, height = size if isinstance(size, Sequence) else (size, size)
        size = (
            within("the width", width, 3, _native.MAP_SIDE),
            within("the height", height, 3, _native.MAP_SIDE),
        )
    if (share("walls", walls) or 0) + (share("boxes", boxes) or 0) > 1:
        raise ValueError("walls and boxes add up to more than 1")
    make = partial(
        _native.warehouse,
        seed=within("seed", seed, 0),
        size=size,
        walls=walls,
        boxes=boxes,
        moves=None if moves is None else within("moves", moves, 0, _MOST_MOVES),
        hard=bool(hard),
    )
    return Series(make, range(within("count", count, 0, sys.maxsize)))


def burrows(
    count: int,
    *,
    seed: int = 0,
    depth: int = 2,
    rooms: int | None = None,
    doors: Sequence[int] | None = None,
    hallway: int | None = None,
    solvable: bool = False,
    under_way: bool = False,
    hard: bool = False,
) -> Series:
    """Starting positions, with every arrangement equally likely.

    There are four rooms, unless `rooms` gives their number or `doors` the hallway cell above each.
    The hallway ends two cells past the last door, unless `hallway` gives its length. `solvable`
    leaves out positions with no solution, `under_way` puts amphipods in the hallway, and `hard`
    makes near-deadlocks.
    """
    if doors is None:
        rooms = 4 if rooms is None else within("rooms", rooms, 2, _native.BURROW_ROOMS)
        doors = range(2, 2 * rooms + 1, 2)
    elif rooms is not None:
        raise ValueError("give rooms or doors, not both")
    doors = [within("a door", door, 0, _native.BURROW_HALLWAY - 1) for door in doors]
    if hallway is None:
        hallway = min(max(doors, default=0) + 3, _native.BURROW_HALLWAY)
    _native.check_shape(within("hallway", hallway, 2, _native.BURROW_HALLWAY), doors)
    if under_way and hallway == len(doors):
        raise ValueError("under_way needs a hallway cell that is not a door")
    make = partial(
        _native.burrow,
        seed=within("seed", seed, 0),
        depth=within("depth", depth, 1, _native.BURROW_DEPTH),
        shape=(hallway, doors),
        solvable=bool(solvable),
        under_way=bool(under_way),
        hard=bool(hard),
    )
    return Series(make, range(within("count", count, 0, sys.maxsize)))
