"""Where things go in the pictures of whole texts: the dispersion plot, the tree and the map."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...analyses.texts.layouts import DISTANCE, MOST_COLOURS, Strokes, map_of, tree_of
from ...output.terminal import cell_width
from .grid import Axis
from .pictures import COLOURS, Point, cut, key_places
from .sheets import Sheet
from .wording import short

_WIDTH, _RIGHT, _LINE = 700, 680, 15
_MOST_NAMED, _MOST_ROWS = 100, 60
_GREY = "#9aa0ab"
# From the lowest values to the highest.
_SHADES = ("#7156c9", "#3b82d0", "#2fa889", "#b5a81f", "#e0662a")


class Look(NamedTuple):
    colour: str
    # dot, square or ring.
    shape: str = "dot"


class Mark(NamedTuple):
    at: Point
    look: Look
    name: str
    address: str
    is_outlier: bool


class Label(NamedTuple):
    at: Point
    text: str
    anchor: str = "end"
    address: str = ""


@dataclass
class Drawing:
    """Its frame starts at a height of 0, below the key."""

    left: float
    height: float
    x_label: str
    x_ticks: dict[float, str]
    looks: dict[str, Look]
    y_label: str = ""
    y_ticks: dict[float, str] = field(default_factory=dict)
    # The top and the height of each.
    bands: list[tuple[float, float]] = field(default_factory=list)
    # SVG's path data, by colour.
    paths: dict[str, str] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    sheet: Sheet | None = None
    template = "drawing.svg"
    width, right = _WIDTH, _RIGHT

    def as_sheet(self) -> Sheet | None:
        return self.sheet

    @property
    def key(self) -> list[tuple[Point, str, Look]]:
        labels = list(map(cut, self.looks))
        return list(zip(key_places(labels, 24, _RIGHT), labels, self.looks.values(), strict=True))


class Texts:
    """The rows of `profiles`, each with its look and with the address that its name `leads_to`."""

    def __init__(self, table: pa.Table, coloured_by: str | None, leads_to: Callable[[Any], str]) -> None:
        self.table, self._coloured_by, self._leads_to = table, coloured_by, leads_to
        self.rows = table.drop_columns("profile").to_pylist()
        self._look_of, self.looks = _looks([row["colour"] for row in self.rows])
        if any(row["is_outlier"] for row in self.rows):
            self.looks["Outlier"] = Look("none", "ring")

    def marks(self, x: list[float], y: list[float]) -> list[Mark]:
        return [
            Mark(at, self._look_of[row["colour"]], str(row["name"]), self._leads_to(row["name"]), row["is_outlier"])
            for row, at in zip(self.rows, zip(x, y, strict=True), strict=True)
        ]

    def sheet(self, numbers: dict[str, list[float]]) -> Sheet:
        keys = (
            {"name": "Text"} | ({"colour": self._coloured_by} if self._coloured_by else {}) | {"is_outlier": "Outlier"}
        )
        rows = zip(self.rows, *numbers.values(), strict=True)
        return Sheet([*keys.values(), *numbers], [[*map(row.get, keys), *own] for row, *own in rows])


def dispersion(names: dict[int, str], strokes: Strokes, items: list[str]) -> Drawing:
    """Many documents share the height of a few, and only some are named."""
    step, line = -(-len(names) // _MOST_ROWS), _LINE if len(names) >= 10 else 3 * _LINE
    labels, row = [cut(short(name)) for name in names.values()], line / step
    left = _room_for(labels)
    ticks = {round(left + (_RIGHT - left) * tick / 100, 1): str(tick) for tick in range(0, 101, 25)}
    looks = {item: Look(colour, "square") for item, colour in zip(items, COLOURS, strict=False)}
    drawing = Drawing(left, row * len(names), "Place in the document, %", ticks, looks)
    drawing.labels = [Label((left - 8, row * (at + 0.5)), labels[at]) for at in range(0, len(labels), step)]
    drawing.bands = [(row * (at + 0.1), 0.8 * row) for at in range(len(names)) if step == 1]
    share = 0.8 * row / len(items)
    x = np.rint(left + (_RIGHT - left) * strokes.place / 100).astype(int)
    y = np.rint(row * (strokes.row + 0.1) + share * strokes.item).astype(int)
    for number, look in enumerate(looks.values()):
        # Strokes that would lie on top of each other are one.
        tops, places = np.divmod(np.unique((y * _WIDTH + x)[strokes.item == number]), _WIDTH)
        drawing.paths[look.colour] = "".join(
            map(f"M{{}} {{}}v{max(share, 3):.3g}".format, places.tolist(), tops.tolist())
        )
    return drawing


def tree(texts: Texts) -> Drawing:
    rows, start, heights, places = tree_of(texts.table)
    labels, end = [cut(short(row["name"])) for row in texts.rows], max(heights.max(), start + 0.1)
    left = _room_for(labels) + 8
    scale = (_RIGHT - left) / (end - start)
    ticks = [tick for tick in Axis([start, end], 8).ticks if start <= tick <= end]
    x_ticks = {round(left + scale * (tick - start), 1): Axis.label(tick) for tick in ticks}
    drawing = Drawing(left, _LINE * len(rows), DISTANCE, x_ticks, texts.looks)
    forks = np.dstack([left + scale * (heights - start), _LINE * (places + 0.5)]).round(1).tolist()
    drawing.paths[_GREY] = "".join("M" + " ".join(f"{x} {y}" for x, y in corners) for corners in forks)
    drawing.marks = texts.marks([left] * len(rows), (_LINE * (rows + 0.5)).tolist())
    named = zip(drawing.marks, labels, strict=True)
    drawing.labels = [Label((left - 14, mark.at[1]), label, address=mark.address) for mark, label in named]
    # A leaf is an end of the fork that first joins it.
    ends = (zip(places[:, end], heights[:, end], heights[:, 1], strict=True) for end in (0, 3))
    leaves = [(join, place) for end in ends for place, height, join in end if height == start]
    joins = {place: join for join, place in sorted(leaves, reverse=True)}
    drawing.sheet = texts.sheet({"Row": (rows + 1).tolist(), "Joins at": [float(joins[row]) for row in rows]})
    return drawing


def text_map(texts: Texts) -> Drawing:
    """Both axes have one scale, so that a distance is the same in any direction."""
    (x, y, x_label, y_label), left, height = map_of(texts.table), 64, 500
    scale = 0.86 / max(np.ptp(x) / (_RIGHT - left), np.ptp(y) / height)

    def placed(values: Any, along: Any, middle: float, sign: int) -> list[float]:
        return list((middle + sign * scale * (np.array(values) - (along.min() + along.max()) / 2)).round(1).tolist())

    def ticks(along: Any, low: float, high: float, sign: int) -> dict[float, str]:
        reach = (along.min() + along.max()) / 2 + np.array([-0.5, 0.5]) * (high - low) / scale
        values = [tick for tick in Axis(reach.tolist(), 8).ticks if reach[0] <= tick <= reach[1]]
        return dict(zip(placed(values, along, (low + high) / 2, sign), map(Axis.label, values), strict=True))

    drawing = Drawing(left, height, x_label, ticks(x, left, _RIGHT, 1), texts.looks, y_label, ticks(y, 0, height, -1))
    drawing.marks = texts.marks(placed(x, x, (left + _RIGHT) / 2, 1), placed(y, y, height / 2, -1))
    drawing.labels = _names_with_room(drawing.marks)
    drawing.sheet = texts.sheet({x_label: x.tolist(), y_label: y.tolist()})
    return drawing


def _names_with_room(marks: list[Mark]) -> list[Label]:
    """The outliers and, among few texts, the others, as far as their names cover no other name or text."""
    named = sorted(
        (one for one in marks if one.is_outlier or len(marks) <= _MOST_NAMED), key=lambda one: not one.is_outlier
    )
    labels, taken = [], [(x - 4, x + 4, y) for (x, y), *_ in marks]
    for (x, y), _, name, address, _ in named[:_MOST_NAMED]:
        width = 6.2 * cell_width(text := cut(short(name)))
        for start, line in ((x + 10, y), (x - 10 - width, y), (x - width / 2, y - 14), (x - width / 2, y + 14)):
            is_free = all(abs(line - at) > 11 or start > high or start + width < low for low, high, at in taken)
            if is_free and 48 < start < _WIDTH - width:
                taken.append((start, start + width, line))
                labels.append(Label((round(start + width / 2, 1), line), text, "middle", address))
                break
    return labels


def _looks(colours: list[Any]) -> tuple[dict[Any, Look], dict[str, Look]]:
    """The look of each value, and the key. Many values are cut into ranges, which have about as many each."""
    values = sorted({one for one in colours if one is not None})
    if len(values) <= MOST_COLOURS:
        looks = [Look(colour, shape) for shape in ("dot", "square") for colour in COLOURS]
        classes = [([value], look) for value, look in zip(values, looks, strict=False)]
    else:
        parts = np.array_split(np.arange(len(values)), len(_SHADES))
        classes = [(values[part[0] : part[-1] + 1], Look(shade)) for part, shade in zip(parts, _SHADES, strict=True)]
    unknown = Look(_GREY if values else COLOURS[0])
    key = {f"{some[0]} to {some[-1]}" if some[1:] else str(some[0]): look for some, look in classes}
    look_of = {value: look for some, look in classes for value in some} | {None: unknown}
    return look_of, key | ({"(none)": unknown} if values and None in colours else {})


def _room_for(labels: list[str]) -> float:
    return min(24 + 6.5 * max(map(cell_width, labels)), _WIDTH / 2)
