"""The target and the reference of keywords and terms."""

from dataclasses import replace
from typing import NamedTuple

from ..asking.questions import Scope
from ..widgets.page import Page
from ..widgets.picks import Pairs, Picks, pair_for, picks


class Sides(NamedTuple):
    target: Scope
    # None for the rest of the corpus.
    reference: Scope | None
    # The parameters that name both sides.
    pairs: Pairs
    summary: str

    @property
    def options(self) -> dict[str, Scope]:
        return {"reference": self.reference._replace(spread=None)} if self.reference else {}


def has_sides(page: Page) -> bool:
    """If not, the page says so."""
    if not page.facts.metadata or not page.facts.has_text:
        remedy = "Keywords set some documents against others. Ingest several files, or cut one at its headings:"
        what = "This corpus is a single document." if page.facts.has_text else "This corpus has no text."
        page.lacks(what, remedy, "ingest new.duckdb book.txt --split-on '^CHAPTER .*'")
    return bool(page.facts.metadata and page.facts.has_text)


def sides(page: Page, kind: str = "picks") -> Sides:
    metadata, scope = page.facts.metadata, page.scope
    target = _target(page, kind)
    reference = picks(page.form, metadata, "reference", "Reference", "The rest", kind=kind)
    if reference.chosen and set(reference.chosen) == set(target.chosen):
        reference.error = "That is the target itself. Pick other documents."
    other: Scope | None
    if reference.chosen:
        other = scope.within(reference.condition) if target.chosen else scope._replace(where=reference.condition)
    else:
        other = scope.within(f"NOT ({target.condition})") if target.chosen and scope.where else None
    summary = f"{target.summary or page.subcorpus.summary}, against {reference.summary or 'the rest'}"
    both = [*target.pairs(), *reference.pairs()]
    return Sides(scope.within(target.condition), other, both, summary)


def _target(page: Page, kind: str) -> Picks:
    """With neither a target nor a subcorpus, it is the largest group."""
    shown = picks(page.form, page.facts.metadata, "target", "Target", "The subcorpus", kind=kind)
    if shown.chosen or page.scope.where or not page.facts.metadata:
        return shown
    column = page.facts.usual_group or next(iter(page.facts.metadata.values()))
    key, value = pair_for("target", column.name, max(column.values, key=column.values.__getitem__))
    # Its box stays unticked, or it would be sent along with a subcorpus that is picked next.
    target = replace(shown, chosen=((key.removeprefix("target").partition(".")[0], column.name, value),))
    shown.default = target.summary
    return target
