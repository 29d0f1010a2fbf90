"""The terms of a field, against other documents or a language's word list."""

from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from ...text.languages import known_as, name_of
from ..asking.questions import Scope
from ..widgets.grid import Column, Row
from ..widgets.measures import KEYNESS, TERMHOOD
from ..widgets.page import Page
from ..widgets.picks import Pairs, is_pick
from .keywords import REFERENCE_DOCUMENTS
from .ranking import DOCUMENTS, count_column, ranking
from .sides import has_sides, sides

_ROWS = 50


class Contrast(NamedTuple):
    target: Scope
    # The options of `terms` and `evidence` that name the reference, and the parameters that name both sides.
    options: dict[str, Any]
    pairs: Pairs
    summary: str


def terms(page: Page) -> None:
    if not (page.facts.has_text and _languages()) and not has_sides(page):
        return
    # Terms are found in the words as written, and lack some of the measures that come along from the other tabs.
    page.form.fields["unit"].kind = "hidden"
    page.form.forget(lambda key: key == "by" and page.form.given[key] in KEYNESS.keys() - TERMHOOD.keys())
    both = contrast(page)
    ranked = ranking(page, "terms", TERMHOOD, _ROWS)
    examples = page.form.flag("examples", "Examples", True, place="more")
    page.title, page.lead = "Terms", f"{both.summary}."

    def lines(row: Row, **side: int) -> str:
        return page.link("/lines", both.pairs, w=row["term"], term=1, **side)

    in_reference = count_column(page, "reference_freq", "Reference", lambda row: lines(row, in_reference=1))
    in_list = Column(
        "reference_freq", "Expected", help="In ten million words of the language. A phrase's is estimated."
    )
    columns = [Column("term", "Term", "word"), count_column(page, "freq", "Target", lines), DOCUMENTS]
    columns += [in_list] if "reference_language" in both.options else [in_reference, REFERENCE_DOCUMENTS]
    columns += [Column("ref", "Example's reference", "filed")] * examples
    question = both.target.ask("terms", **both.options, examples=int(examples), **ranked.options)
    page.panels.append(ranked.panel("terms", "Terms", question, columns, aside="marked_example" if examples else None))


def contrast(page: Page, is_shown: bool = True) -> Contrast:
    choices = {"documents": "Other documents"} if page.facts.metadata else {}
    choices |= _languages()
    kind = "select" if is_shown and _languages() else "hidden"
    against = page.form.choice("against", "Against", choices, _usual_reference(page), kind)
    if against != "documents":
        summary = f"{page.subcorpus.summary or 'All the text'}, against {name_of(against)} in general"
        return Contrast(page.scope, {"reference_language": against}, [("against", against)], summary)
    both = sides(page, "picks" if is_shown else "hidden")
    return Contrast(both.target, both.options, [("against", against), *both.pairs], both.summary)


def _usual_reference(page: Page) -> str:
    """Files that differ only in their names are one field, which is set against its language."""
    is_picked = page.scope.where or any(is_pick(key, "target") or is_pick(key, "reference") for key in page.form.given)
    own = known_as(next(iter(page.facts.info["languages"] or ()), ""), _languages())
    if page.facts.metadata and (is_picked or page.facts.usual_contrast or not own):
        return "documents"
    return own or "en"


@cache
def _languages() -> dict[str, str]:
    """Their names by their codes, in the names' order. There are none without the extra."""
    if not find_spec("wordfreq"):
        return {}
    import wordfreq

    return {code: name_of(code) for code in sorted(wordfreq.available_languages(), key=name_of)}
