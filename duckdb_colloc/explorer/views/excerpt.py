"""The text around one line."""

from typing import Any, NamedTuple

import pyarrow as pa
import regex

from ..asking.questions import Scope
from ..widgets.page import Page, Panel
from .concordance import direction_of

_WIDTH, _WIDEST = 100, 1000
_OWN_COLUMNS = 6
# The two characters on either side of a place that print has no space in.
_CLOSED_UP = regex.compile(r"[(\[“‘¿¡].|.[,.;:!?)\]”’]|.?[\p{Han}\u3001-\u30ff\uff01-\uff60].?")


class Excerpt(NamedTuple):
    before: str
    hit: str
    after: str
    facts: dict[str, Any]
    wider: str | None
    template: str = "excerpt.html"

    @property
    def direction(self) -> str:
        return direction_of([self.before, self.hit, self.after])

    @property
    def gaps(self) -> list[str]:
        joints = (self.before[-1:] + self.hit[:1], self.hit[-1:] + self.after[:1])
        return ["" if _CLOSED_UP.fullmatch(joint) else " " for joint in joints]


def excerpt(page: Page) -> None:
    page.title = "Excerpt"
    position = page.form.number("position", "Position", 1, 0, 10**15)
    width = page.form.number("width", "Tokens on each side", _WIDTH, 0, _WIDEST)
    hit = page.form.given.get("hit", "")

    def present(table: pa.Table) -> Excerpt:
        _, name, _, before, node, after, *values = (column[0].as_py() for column in table.columns)
        facts = {"document": name} | dict(zip(table.column_names[_OWN_COLUMNS:], values, strict=True))
        # `show` marks one token, and the line that was clicked may have several.
        if whole := next((text for text in (f"{node} {after}", node + after) if hit and text.startswith(hit)), None):
            node, after = hit, whole.removeprefix(hit).lstrip()
        wider = page.changed(width=min(max(4 * width, _WIDTH), _WIDEST)) if width < _WIDEST else None
        return Excerpt(before, node, after, facts, wider)

    question = Scope().ask("show", position=position, width=width)
    page.panels.append(Panel("excerpt", "In its document", [question], present, blame="position"))
