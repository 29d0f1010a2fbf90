"""Finds the running heads and feet of a PDF."""

import re
from collections import Counter
from itertools import takewhile

from .pdf_lines import Line

# How many lines from a page's top or foot a head may be, and on how many pages it must stand.
_EDGE_LINES, _FEWEST_PAGES = 3, 3
_NUMBER = re.compile(r"\d+|^[ivxlc]+\b|\b[ivxlc]+$")


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """A head or a foot is at the same height at the edge of several pages, and is the same but for its numbers. Unless
    it is on most pages, it must be in no larger type than the text, so that "Chapter 2" stays."""
    uses = Counter(mark for page in pages for mark in {_mark(line) for edge in _edges(page) for line in edge})
    sizes: Counter[int] = Counter()
    for page in pages:
        for line in page:
            sizes[round(line.size)] += len(line.text)
    [(usual_size, _)] = sizes.most_common(1)

    def recurs(line: Line) -> bool:
        is_on_most_pages = uses[_mark(line)] > max(len(pages) / 2, 1)
        return is_on_most_pages or (uses[_mark(line)] >= _FEWEST_PAGES and round(line.size) <= usual_size)

    # The head of a short section recurs too seldom, but it stands where the others do.
    at_height = Counter(round(line.baseline) for page in pages for line in page)
    recurring = Counter(round(line.baseline) for page in pages for line in page if recurs(line))

    def is_running(line: Line) -> bool:
        # A short line of the text may recur by chance, at a height where other lines do not.
        return (4 if recurs(line) else 2) * recurring[round(line.baseline)] > at_height[round(line.baseline)]

    kept = []
    for page in pages:
        heads = {line for edge in _edges(page) for line in takewhile(is_running, edge)}
        kept.append([line for line in page if line not in heads])
    return kept if any(kept) else pages


def _edges(page: list[Line]) -> tuple[list[Line], list[Line]]:
    """From the top and from the foot inwards. A head may be drawn after the rest of its page."""
    downwards = sorted(page, key=lambda line: -line.baseline)
    return downwards[:_EDGE_LINES], downwards[::-1][:_EDGE_LINES]


def _mark(line: Line) -> tuple[str, int]:
    return _NUMBER.sub("#", line.text), round(line.baseline)
