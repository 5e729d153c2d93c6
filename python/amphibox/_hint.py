"""Help for somebody who sorts a burrow by hand."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._explain import Step, step_of
from ._solve import Part, Text


@dataclass(frozen=True)
class Hint:
    """How a game stands. It prints as that and who moves next, and `where_to` says where.

    `step` is that move, unless the game is over. `gave_up` has the first and the last move that
    can have given up the least energy. A dead game was last live after `last_live` moves.
    """

    part: Part
    prospect: Literal["best", "dearer", "dead", "illegal"]
    gave_up: tuple[int, int] | None
    last_live: int | None
    where_to: str | None = field(repr=False)
    step: Step | None = field(repr=False)
    _words: str = field(repr=False)

    def __str__(self) -> str:
        return self._words


def hint(text: Text, part: Part | None = None) -> Hint:
    r"""Says how to go on from a burrow's position, or from the diagrams of an unfinished game.

    With no `part`, it is for the first that has moves to make, or else for the last.

    >>> print(hint("#############\n#.A.........#\n###.#B#C#D###\n  #########\n"))
    The least energy is still in reach.
    Move the A in hallway cell 1.
    """
    hints = []
    for fields in _native.hints(text):
        step, words = fields.pop("step"), fields.pop("words")
        hints.append(Hint(**fields, step=step and step_of(step), _words=words))
    hints = [each for each in hints if part in (None, each.part)]
    if not hints:
        raise ValueError(f"this input has no position or game of part {part}")
    return next((each for each in hints if each.step), hints[-1])
