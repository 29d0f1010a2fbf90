"""The controls and the table that all rankings share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ..asking.questions import Question, default_of, help_of, takes
from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.measures import Measure, pair_measures
from ..widgets.page import REST, Page, Panel
from ..widgets.pictures import as_picture

ROWS, MOST_ROWS = 100, 100_000
_MOST_IN_EACH = 100
DOCUMENTS = Column("docs", "Docs", "number minor", help="In how many documents, or whatever “Spread over” is set to.")
_OF_COLLOCATES = ("by", "before", "after", "words_only", "names", "min_count", "min_docs", "limit")
_NAMES = {"show": "Show", "hide": "Hide", "only": "Only"}
LINES_HELP = "Click a count for the lines behind it."


@dataclass
class Ranking:
    page: Page
    measures: dict[str, Measure]
    options: dict[str, Any]

    @property
    def by(self) -> str:
        return str(self.options["by"] or next(iter(self.measures)))

    @property
    def measure(self) -> Measure:
        return self.measures[self.by]

    @property
    def of_pairs(self) -> dict[str, Any]:
        """The options, with the measures that are drawn."""
        return self.options | {"measures": self.measure.drawn}

    def panel(self, name: str, title: str, question: Question, columns: Sequence[Column], **more: Any) -> Panel:
        bound, plain = self.measure.drawn
        scores = [
            Column(key, self.measures[key].title, "number score" if key == self.by else "number minor", places=places)
            for key in dict.fromkeys([self.by, bound, plain])
            for places in [3 if "delta" in key or key == "npmi" else 2]
            if key not in ("n12", "freq")
        ]
        level = f"{100 * self.options['confidence']:.10g}%"
        intervals = Intervals(bound, plain, (f"{self.measures[bound].title}, {level}", self.measures[plain].title))
        parameter, aside, card = more.pop("paged_by", "page"), more.pop("aside", None), more.pop("card_link", None)

        def present(table: pa.Table) -> Grid:
            if card:
                narrow = [one._replace(heading="Score", help=one.heading) for one in scores if one.key == self.by]
                filed = [one._replace(looks="number filed") for one in scores if one.key != self.by]
                shown = [*columns, *narrow, *filed]
                return Grid(table.to_pylist(), shown, intervals, cards=table.column_names[0], card_link=card)
            rows, pager = self.page.paged(table, parameter)
            return Grid(rows, [*columns, *scores], intervals, pager, is_ranked=True, aside=aside)

        note = more.pop("note", f"{self.measure.title}: {_uncapitalised(self.measure.explanation)}")
        return Panel(
            name, title, [question], present, note, picture=as_picture(present), measure=self.measure.title, **more
        )


def ranking(page: Page, analysis: str, measures: dict[str, Measure] | None = None, rows: int = ROWS) -> Ranking:
    """The first measure is the one that the analysis takes when it is given none."""
    measures = measures or pair_measures(page.facts.has_documents)
    titles, usual = {name: measure.title for name, measure in measures.items()}, next(iter(measures))
    by = page.form.choice("by", "Rank by", titles, usual)
    options = {"by": None if by == usual else by, "confidence": page.form.confidence(), **filters(page, analysis, rows)}
    return Ranking(page, measures, options)


def filters(page: Page, analysis: str, rows: int = ROWS, words_only: bool = True) -> dict[str, Any]:
    """`words_only` is what the analysis does here when it is not told."""
    options: dict[str, Any] = {}
    if takes(analysis, "words_only"):
        meaning = help_of(analysis, "words_only")
        if page.form.flag("words_only", "Words only", words_only, help=meaning, place="more") != words_only:
            options["words_only"] = not words_only
    options |= {"names": names(page, "hide" if analysis == "terms" else "show"), **minimums(page, analysis)}
    limit = page.form.number("limit", "Rows", rows, 1, MOST_ROWS, place="more")
    if page.kept(REST):
        limit, page.form.fields["limit"].kind = None, "hidden"
    return options | {"limit": limit}


def rows_in_each(page: Page, usual: int) -> int:
    """Of a view with many short lists. It replaces “Rows”, which comes along from a view of one long list."""
    page.form.fields.pop("limit", None)
    return int(page.form.number("each", "Rows in each", usual, 1, _MOST_IN_EACH, place="more"))


def names(page: Page, usual: str = "show") -> str | None:
    """None is what the analysis usually does."""
    meaning = "Names of people, places and the like. Hiding them changes no score."
    chosen = page.form.choice("names", "Names", _NAMES, usual, help=meaning) if page.facts.has_text else usual
    return None if chosen == usual else chosen


def minimums(page: Page, analysis: str) -> dict[str, Any]:
    return {
        name: page.form.number(
            name, label, default_of(analysis, name), 0, 10**12, help=help_of(analysis, name), place="more"
        )
        for name, label in (("min_count", "Min. count"), ("min_docs", "Min. documents"))
        if takes(analysis, name)
    }


def word_column(page: Page, key: str, heading: str) -> Column:
    def link(row: Row) -> str | None:
        # The settings of the other sections mean something else for a word's collocates.
        kept = page.kept(*_OF_COLLOCATES) if page.section in ("Collocations", "Word", "Search") else []
        return page.link("/word", kept, w=row[key]) if page.facts.has_text else None

    return Column(key, heading, "word", link)


def count_column(page: Page, key: str, heading: str, lines: Callable[[Row], str]) -> Column:
    def link(row: Row) -> str | None:
        return lines(row) if page.facts.has_text and row[key] else None

    return Column(key, heading, "number count", link, LINES_HELP)


def reach(page: Page) -> dict[str, int]:
    return {
        name: page.form.number(name, label, default_of("collocates", name), 0, 100, help=help_of("collocates", name))
        for name, label in (("before", "Before"), ("after", "After"))
    }


def collocates_panel(ranked: Ranking, name: str, title: str, node: dict[str, Any], **more: Any) -> Panel:
    """`node` has the options that say what the words are near, and how near."""
    page = ranked.page

    def lines(row: Row) -> str:
        return page.link("/lines", page.only, w=row["w2"], **node)

    columns = [word_column(page, "w2", "Collocate"), count_column(page, "n12", "Count", lines), DOCUMENTS]
    return ranked.panel(name, title, page.scope.ask("collocates", **node, **ranked.of_pairs), columns, **more)


def _uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:] if sentence.startswith(("How", "The")) else sentence
