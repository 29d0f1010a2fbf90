"""The words and phrases that set some documents apart from others."""

from collections.abc import Callable
from dataclasses import replace

from ..widgets.grid import Row
from ..widgets.measures import KEYNESS
from ..widgets.page import Page
from ..widgets.picks import Pairs, pair_for, picks
from .overview import LENGTHS
from .ranking import DOCUMENTS, count_column, ranking, word_column


def keywords(page: Page) -> None:
    metadata, scope = page.facts.metadata, page.scope
    if not metadata or not page.facts.has_text:
        remedy = "Keywords set some documents against others. Ingest several files, or cut one at its headings:"
        what = "This corpus is a single document." if page.facts.has_text else "This corpus has no text."
        return page.lacks(what, remedy, "ingest new.duckdb book.txt --split-on '^CHAPTER .*'")
    target = picks(page.form, metadata, "target", "Target", "The subcorpus")
    if not target.chosen and not scope.where:
        column = page.facts.usual_group or next(iter(metadata.values()))
        key, value = pair_for("target", column.name, max(column.values, key=column.values.__getitem__))
        # Its box stays unticked, or it would be sent along with a subcorpus that is picked next.
        shown = target
        target = replace(shown, chosen=((key.removeprefix("target").partition(".")[0], column.name, value),))
        shown.default = target.summary
    reference = picks(page.form, metadata, "reference", "Reference", "The rest")
    if reference.chosen and set(reference.chosen) == set(target.chosen):
        reference.error = "That is the target itself. Pick other documents."
    ngram = int(page.form.choice("ngram", "Key", LENGTHS, "1"))
    ranked = ranking(page, "keywords", KEYNESS)

    # Each side's documents, as a scope and as the parameters that open its lines.
    against: Pairs
    if not target.chosen:
        other = scope._replace(where=reference.condition) if reference.chosen else None
        against = [*reference.pairs("only"), ("subcorpus", "ignored" if reference.chosen else "outside")]
    elif reference.chosen:
        other, against = scope.within(reference.condition), reference.pairs("only")
    else:
        other = scope.within(f"({target.condition}) IS NOT TRUE") if scope.where else None
        against = target.pairs("not")

    def lines(side: Pairs) -> Callable[[Row], str]:
        return lambda row: page.link("/lines", side, w=row["word"], ngram=ngram, by=ranked.by if ngram > 1 else None)

    page.lead = f"{target.summary or page.subcorpus.summary}, against {reference.summary or 'the rest'}."
    columns = [
        word_column(page, "word", "Word" if ngram == 1 else "Phrase"),
        count_column(page, "freq", "Target", lines(target.pairs("only"))),
        DOCUMENTS,
        count_column(page, "reference_freq", "Reference", lines(against)),
        DOCUMENTS._replace(key="reference_docs", heading="Ref. docs"),
    ]
    sides = {"reference": other._replace(spread=None)} if other else {}
    question = scope.within(target.condition).ask("keywords", **sides, ngram=ngram, **ranked.options)
    return page.panels.append(ranked.panel("keywords", "Keywords" if ngram == 1 else "Key phrases", question, columns))
