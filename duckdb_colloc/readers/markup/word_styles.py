"""What a Word file's defaults, styles and direct formatting together make of a run (ECMA-376, part 1, 17.7)."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .parsing import Element, local_name

# A property's attributes by their local names, under the property's own.
Settings = dict[str, dict[str, str]]

_OFF = {"0", "false", "off"}
_BODY_LEVEL = "9"
# In points, or else in half points.
_HEIGHT = re.compile(r"(\d+(?:\.\d+)?)(pt)?")
_LEAST_RAISED_POINTS = 2


class RunLook(NamedTuple):
    is_hidden: bool
    is_raised: bool
    font: str


def attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {local_name(key): value for key, value in element.items()}


def settings(properties: Element | None) -> Settings:
    return {} if properties is None else {local_name(str(child.tag)): attributes(child) for child in properties}


def _is_on(found: Settings, name: str) -> bool:
    return name in found and found[name].get("val") not in _OFF


class WordStyles:
    def __init__(self, part: Element | None) -> None:
        self._styles: dict[tuple[str, str | None], Element] = {}
        for style in () if part is None else part.iterfind("{*}style"):
            given = attributes(style)
            kind = given.get("type", "paragraph")
            self._styles[kind, given.get("styleId", "")] = style
            if given.get("default", "0") not in _OFF:
                self._styles[kind, None] = style
        self._defaults = settings(None if part is None else part.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._inherited = cache(self._inherit)

    def paragraph(self, paragraph: Element) -> Settings:
        own = settings(paragraph.find("{*}pPr"))
        return self._inherited("paragraph", own.get("pStyle", {}).get("val"), "pPr") | own

    def is_heading(self, paragraph: Settings) -> bool:
        """Word keeps the English names of its own styles in every language."""
        chain = self._chain("paragraph", paragraph.get("pStyle", {}).get("val"))
        names = [attributes(style.find("{*}name")).get("val", "").lower() for style in chain]
        if "outlineLvl" in paragraph:
            return paragraph["outlineLvl"].get("val") != _BODY_LEVEL
        return any(name.rstrip("123456789 ") in ("title", "subtitle", "heading") for name in names)

    def run(self, properties: Element | None, paragraph: Settings, table_style: str | None) -> RunLook:
        own = settings(properties)
        levels = [
            self._inherited("table", table_style, "rPr") if table_style else {},
            self._inherited("paragraph", paragraph.get("pStyle", {}).get("val"), "rPr"),
            self._inherited("character", own.get("rStyle", {}).get("val"), "rPr"),
        ]
        found = self._defaults | levels[0] | levels[1] | levels[2] | own
        # Hiding is a toggle: a style of one kind that hides undoes a style of another kind that does.
        toggles = [_is_on(level, "vanish") for level in levels if "vanish" in level]
        is_hidden = sum(toggles) % 2 == 1 if toggles and "vanish" not in own else _is_on(found, "vanish")
        height = _HEIGHT.fullmatch(found.get("position", {}).get("val", ""))
        points = float(height[1]) / (1 if height[2] else 2) if height else 0
        is_raised = found.get("vertAlign", {}).get("val") == "superscript" or points >= _LEAST_RAISED_POINTS
        fonts = (level["rFonts"] for level in (own, *reversed(levels), self._defaults) if "rFonts" in level)
        font = next((given.get("ascii", "") for given in fonts if given.keys() & {"ascii", "asciiTheme"}), "")
        return RunLook(is_hidden, is_raised, font)

    def _inherit(self, kind: str, name: str | None, group: str) -> Settings:
        found: Settings = {}
        for style in self._chain(kind, name):
            found = settings(style.find(f"{{*}}{group}")) | found
        return found

    def _chain(self, kind: str, name: str | None) -> Iterator[Element]:
        """A style, and those that it is based on."""
        style, seen = self._styles.get((kind, name), self._styles.get((kind, None))), set()
        while style is not None and style not in seen:
            yield style
            seen.add(style)
            style = self._styles.get((kind, attributes(style.find("{*}basedOn")).get("val", "\0")))
