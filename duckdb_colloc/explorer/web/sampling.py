"""Draws the lines of a coding from those of a page."""

import random
import re
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from flask import abort

from ...analyses.lines.layout import total_of
from ...errors import CollocError
from ..asking.holding import Edition
from ..asking.jobs import wait_for
from ..asking.questions import Question, Scope
from ..widgets.page import Page
from ..widgets.wording import for_the_browser

_LONGEST_WAIT = 600
_LEAST_WIDTH = 20
# The parameters of a page that do not change its hits.
_LAYOUT = ("sort", "show", "sample", "seed", "width", "sentence", "confidence", "limit")
_SAMPLE = re.compile(r", a random [\d,]+ of [\d,]+ hits$")


class NoneLeft(CollocError):
    """Every hit has been drawn before."""


def codings_like(edition: Edition, about: dict[str, Any]) -> list[str]:
    """Those that were drawn from the same hits."""
    work, found = edition.facts.work, []
    for name in work.names("coding"):
        try:
            found += [name] * (_hits_of(work.read("coding", name)) == _hits_of(about))
        except (CollocError, KeyError, TypeError, ValueError):
            # One whose file was edited is like no other.
            continue
    return found


def question_of(page: Page) -> Question:
    [asked] = next((one.questions for one in page.panels if one.name == "lines"), None) or abort(400)
    return asked


def draw(edition: Edition, asked: Question, size: int, seed: int, earlier: Sequence[str], is_new: bool) -> pa.Table:
    """Up to `size` lines that none of the `earlier` codings has. A new coding with room for every hit gets them all."""
    sheets = [_answer(edition, Scope().ask("codes", sheet=name, lines=True)) for name in earlier]
    taken, options = {place for sheet in sheets for place in sheet["position"].to_pylist()}, dict(asked.options)
    layout = {"show": (), "limit": None, "offset": 0, "width": max(options["width"], _LEAST_WIDTH)}
    lines = _answer(edition, asked.but(sample=size + len(taken), seed=seed, **layout))
    if not len(lines):
        raise CollocError("There are no lines to code.")
    if is_new and total_of(lines) <= size:
        taken = set()
    if not (fresh := [row for row, place in enumerate(lines["position"].to_pylist()) if place not in taken]):
        raise NoneLeft(f"Every line of this search is in {', '.join(f'“{name}”' for name in earlier)} already.")
    # Whoever stops halfway has then coded a random sample, and not the start of the corpus.
    chosen = random.Random(seed).sample(fresh, min(size, len(fresh)))
    return lines.take(sorted(chosen) if options["sort"] else chosen)


def with_size(about: dict[str, Any], size: int, drawn: pa.Table) -> dict[str, Any]:
    """The description of a coding that has `size` lines now."""
    hits, summary = total_of(drawn), _SAMPLE.sub("", about["summary"])
    return about | {"hits": hits, "summary": summary + f", a random {size:,} of {hits:,} hits" * (size < hits)}


def _hits_of(about: dict[str, Any]) -> tuple[str, list[tuple[str, str]]]:
    return about["view"], sorted((key, value) for key, value in about["parameters"] if key not in _LAYOUT)


def _answer(edition: Edition, question: Question) -> pa.Table:
    wait_for([job := edition.jobs.ask(question)], _LONGEST_WAIT)
    if not job.answer:
        raise CollocError(for_the_browser(job.failure or "That takes too long. Pick a smaller subcorpus."))
    return job.answer.table
