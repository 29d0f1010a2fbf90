"""The words and phrases that set some documents apart from others, or each group from the rest."""

from collections.abc import Callable

from ..widgets.grid import Column, Row
from ..widgets.measures import KEYNESS
from ..widgets.page import Page
from ..widgets.picks import Pairs, pair_for
from .overview import LENGTHS
from .ranking import DOCUMENTS, count_column, ranking, rows_in_each, word_column
from .sides import has_sides, sides

REFERENCE_DOCUMENTS = DOCUMENTS._replace(key="reference_docs", heading="Ref. docs")

_MOST_GROUPS, _ROWS_IN_EACH = 200, 8
_IN_REFERENCE = [("keyword", "1"), ("in_reference", "1")]


def keywords(page: Page) -> None:
    if not has_sides(page):
        return
    both = sides(page)
    ngram = int(page.form.choice("ngram", "Key", LENGTHS, "1"))
    ranked = ranking(page, "keywords", KEYNESS)
    page.lead = f"{both.summary}."
    columns = [
        word_column(page, "word", "Word" if ngram == 1 else "Phrase"),
        _count(page, "freq", "Target", ngram, lambda _: [*both.pairs, ("keyword", "1")]),
        DOCUMENTS,
        _count(page, "reference_freq", "Reference", ngram, lambda _: [*both.pairs, *_IN_REFERENCE]),
        REFERENCE_DOCUMENTS,
    ]
    question = both.target.ask("keywords", **both.options, ngram=ngram, **ranked.options)
    page.panels.append(ranked.panel("keywords", "Keywords" if ngram == 1 else "Key phrases", question, columns))


def of_every_group(page: Page) -> None:
    if not has_sides(page):
        return None
    few = {name: column.label for name, column in page.facts.metadata.items() if column.distinct <= _MOST_GROUPS}
    if not few:
        remedy = (
            f"This needs metadata with at most {_MOST_GROUPS} values, such as a genre. Give the corpus a table of it:"
        )
        return page.lacks("This corpus has no groups.", remedy, "ingest DB texts/ --metadata genres.csv")
    usual = page.facts.usual_contrast
    group = page.form.choice("group", "Group by", few, usual.name if usual and usual.name in few else next(iter(few)))
    ngram = int(page.form.choice("ngram", "Key", LENGTHS, "1"))
    ranked = ranking(page, "keywords", KEYNESS)
    ranked.options["limit"] = rows_in_each(page, _ROWS_IN_EACH)
    page.lead = f"Each {few[group]}, against all the others."

    def side(prefix: str) -> Callable[[Row], Pairs]:
        # The group is the first column, whatever its name.
        return lambda row: [pair_for(prefix, group, next(iter(row.values())))]

    def own_list(row: Row) -> str:
        return page.link("/keywords", [*side("target")(row), *page.kept("by", "ngram", "names", "words_only")])

    columns = [
        word_column(page, "word", "Word" if ngram == 1 else "Phrase"),
        _count(page, "freq", "Here", ngram, side("only")),
        _count(page, "reference_freq", "Rest", ngram, side("not")),
        DOCUMENTS._replace(looks="number filed"),
    ]
    question = page.scope.ask("keywords", group=group, ngram=ngram, **ranked.options)
    return page.panels.append(
        ranked.panel("groups", f"Keywords of each {few[group]}", question, columns, card_link=own_list)
    )


def _count(page: Page, key: str, heading: str, ngram: int, side: Callable[[Row], Pairs]) -> Column:
    def lines(row: Row) -> str:
        return page.link("/lines", side(row), w=row["word"], ngram=ngram)

    return count_column(page, key, heading, lines)
