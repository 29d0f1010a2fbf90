"""Live and automatic captions show each line again as it rolls up, and may add to a line word by word."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

# No screen shows more.
_MOST_LINES = 16
# So many cues in a row that take up the one before are no chance, even in a file whose other cues do not roll.
_SURE_RUN = 3


class Line(NamedTuple):
    text: str
    # None if the cue names no voice, and "" after a voice has ended.
    voice: str | None
    # Automatic captions time the words of a line when it is new.
    is_timed: bool


Cue = list[Line]


class _Step(NamedTuple):
    """From one cue to the next."""

    cue: Cue
    # What is left of it without the part that was on the screen already.
    new: Cue
    repeats_lines: bool
    moves: bool


def each_line_once(cues: list[Cue]) -> Iterator[Line]:
    """People repeat themselves too, so a repeat is dropped only where repeats are the rule."""
    steps = [_step(before, cue) for before, cue in pairwise([[], *cues])]
    repeats = [step for step in steps if step.repeats_lines]
    is_rolling = 2 * len(repeats) >= len(steps) and any(step.moves for step in repeats)
    for overlaps, group in groupby(steps, key=lambda step: step.new != step.cue):
        run = list(group)
        rolls = overlaps and (is_rolling or sum(step.moves for step in run) >= _SURE_RUN)
        for step in run:
            yield from step.new if rolls else step.cue


def _step(before: Cue, cue: Cue) -> _Step:
    old, texts = ([line.text for line in lines] for lines in (before, cue))
    moves = old != texts or before[-1].is_timed
    for size in range(min(len(old), len(texts), _MOST_LINES), 0, -1):
        last, shown = cue[size - 1], before[-1]
        if old[-size:-1] != texts[: size - 1] or last.voice not in (shown.voice, None):
            continue
        if last.text == shown.text and not last.is_timed:
            return _Step(cue, cue[size:], True, moves)
        if last.text.startswith(f"{shown.text} ") and not last.is_timed:
            return _Step(cue, [last._replace(text=last.text[len(shown.text) + 1 :]), *cue[size:]], size > 1, moves)
    return _Step(cue, cue, False, moves)
