"""A picture of a warehouse or a burrow."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from itertools import groupby

# Each cell keeps its character, so the picture can be copied, and reads without its colours.
_STYLES = {
    "#": "background:#64748b;color:#64748b",
    ".": "color:#94a3b8",
    "@": "background:#dc2626;color:#fff",
    **dict.fromkeys("O[]", "background:#fcd34d;color:#451a03"),
    "A": "background:#fcd34d;color:#000",
    "B": "background:#fdba74;color:#000",
    "C": "background:#86efac;color:#000",
    "D": "background:#93c5fd;color:#000",
    "E": "background:#d8b4fe;color:#000",
    "F": "background:#f9a8d4;color:#000",
}

# A notebook is slow to draw more cells than this in colour.
_MOST_COLOURED = 100_000


@dataclass(frozen=True)
class Board:
    """A map or a diagram. It prints as in an input, and shows itself in colour in a notebook.

    A warehouse also has its `score`, and the row and column of its `robot`, counted from 0.
    """

    text: str
    score: int | None = None
    robot: tuple[int, int] | None = None

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        if len(self.text) > _MOST_COLOURED:
            return f"<p>A board of {len(self.text):,} characters is too large to draw.</p>"
        spans = "".join(
            f'<span style="{style}">{escape("".join(run))}</span>'
            if style
            else escape("".join(run))
            for style, run in groupby(self.text, _STYLES.get)
        )
        return f'<pre style="line-height:1.15;white-space:pre;overflow-x:auto">{spans}</pre>'
