"""The target and the reference of keywords and terms."""

from dataclasses import replace
from typing import NamedTuple

from ..asking.facts import Metadata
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
        remedy = "This view sets some documents against others. Ingest several files, or cut one at its headings:"
        what = "This corpus is a single document." if page.facts.has_text else "This corpus has no text."
        page.lacks(what, remedy, "ingest new.duckdb book.txt --split-on '^CHAPTER .*'")
    return bool(page.facts.metadata and page.facts.has_text)


def sides(page: Page, kind: str = "picks") -> Sides:
    scope, target = page.scope, _target(page, kind)
    reference = picks(page.form, page.facts.columns, "reference", "Reference", "The rest", kind=kind)
    if reference.chosen and set(reference.chosen) == set(target.chosen):
        reference.error = "That is the target itself. Pick other documents."
    rest = scope.within(f"NOT ({target.condition})")
    # A target that leaves nothing of the subcorpus is the subcorpus, and the reference then lies outside it.
    is_inside = bool(target.condition and scope.where and page.facts.has_text_where(str(rest.where)))
    other = rest if is_inside else None
    if reference.chosen:
        other = scope.within(reference.condition) if is_inside else scope._replace(where=reference.condition)
    others = "the rest of the subcorpus" if is_inside else "the rest"
    summary = f"{target.summary or page.subcorpus.summary}, against {reference.summary or others}"
    both = [*target.pairs(), *reference.pairs()]
    return Sides(scope.within(target.condition), other, both, summary)


def _target(page: Page, kind: str) -> Picks:
    """With neither a target nor a subcorpus, it is the largest of a few groups, or the later half."""
    shown = picks(page.form, page.facts.columns, "target", "Target", "The subcorpus", kind=kind)
    if shown.chosen or page.scope.where or not page.facts.metadata:
        return shown
    column = page.facts.usual_contrast or page.facts.usual_group or next(iter(page.facts.metadata.values()))
    key, value = _usual_pick(column)
    # Its box stays unticked, or it would be sent along with a subcorpus that is picked next.
    target = replace(shown, chosen=((key.removeprefix("target").partition(".")[0], column.name, value),))
    shown.default = target.summary
    return target


def _usual_pick(column: Metadata) -> tuple[str, str]:
    known = [value for value in column.values if value]
    if column.is_ordered and not column.has_few_values:
        known.sort(key=lambda value: float(value) if column.is_number else value)
        return f"target-from.{column.name}", known[len(known) // 2]
    return pair_for("target", column.name, max(known or column.values, key=column.values.__getitem__))
