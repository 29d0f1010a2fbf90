"""Users' text in a picture, where it must stay text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...output.terminal import escaped

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LONGEST = 40
# About so many characters fit across a figure.
_LEGEND_WIDTH = 90


def label(value: Any) -> str:
    return "(none)" if value is None else escaped(str(value))[:_LONGEST]


def add_legend(figure: "Figure", marks: Sequence[Any], labels: Sequence[str]) -> None:
    columns = max(_LEGEND_WIDTH // (max(map(len, labels)) + 8), 1)
    legend = figure.legend(marks, labels, loc="outside upper center", ncols=columns, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
