"""A parallel corpus: how a word is translated, and lines beside their translations."""

from dataclasses import replace
from typing import Any

import pyarrow as pa

from ...analyses.core.statement import with_literals
from ...text.languages import name_of
from ..asking.questions import Question, Scope
from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import as_picture
from . import rates
from .concordance import lines_panel
from .counted import is_named
from .ranking import DOCUMENTS, MOST_ROWS, ROWS, count_column
from .shares import SHARES, PairedGrid, in_per_cent, share_intervals

_SHOWN = {"all": "All", "doubtful": "Doubtful", "unaligned": "Unaligned"}
_SURE, _SEGMENTS = 0.9, 500
_NOTE = "Each translation's share of the hits. Words are linked by how they occur together, so read the lines."


def translations(page: Page) -> None:
    if not _is_parallel(page):
        return
    page.subject = query = page.form.text("q", "Word or query. Without one, a glossary", kind="query", place="lead")
    own, other = _direction(page, is_found=bool(query))
    confidence = page.form.confidence()
    limit = page.form.number("limit", "Rows", ROWS, 1, MOST_ROWS, place="more")
    languages = [(name, code) for name, code in (("from", own), ("into", other)) if code]

    def sought(row: Row) -> str:
        return query or (rates.exact_query if page.scope.unit else rates.literal_query)(row["word"])

    def lines(row: Row) -> str:
        return page.link("/lines/translation", languages, q=sought(row), w=row["translation"])

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        word = Column("word", "Word", "word", lambda row: page.link(page.path, languages, q=sought(row)))
        columns = [Column("translation", "Translation", "word"), count_column(page, "freq", "Count", lines), DOCUMENTS]
        columns = [*[word] * (not query), *columns, *SHARES]
        return (Grid if query else PairedGrid)(
            in_per_cent(rows), columns, share_intervals(confidence), pager, is_ranked=True
        )

    options = {"to": other, "from_language": own, "confidence": confidence, "limit": limit}
    question = page.scope.ask("translations", **({"query": query} if query else {}), **options)
    title, blame = ("Translations", "q") if query else ("Glossary", None)
    page.panels.append(Panel("translations", title, [question], present, _NOTE, blame, as_picture(present)))


def side_by_side(page: Page) -> None:
    if not _is_parallel(page):
        return
    page.subject = query = page.form.text("q", "Word or query. Without one, all the text", kind="query", place="lead")
    if not query:
        page.panels.append(_segments(page))
        return
    own, other = _direction(page, is_found=True)
    hits = {"query": query, "aligned": (other,) if other else tuple(page.facts.aligned)}
    page.panels.append(replace(lines_panel(page, _in_language(page, own), "search", hits), blame="q"))


def lines_of_a_translation(page: Page) -> None:
    query, word = (page.form.text(name, name, kind="hidden") for name in ("q", "w"))
    if is_named(page, query) and _is_parallel(page):
        own, other = _direction(page, is_found=True)
        page.form.hide("main")
        page.subject, page.lead = (
            query,
            f"Where it is translated as “{word}”." if word else "Where it has no translation.",
        )
        hits = {"words": (word,), "search": query, "translation": True, "aligned": (other,) if other else ()}
        page.panels.append(lines_panel(page, _in_language(page, own), "evidence", hits))


def _is_parallel(page: Page) -> bool:
    if not page.facts.aligned[1:]:
        remedy = "This needs a text and its translation. Add both to the corpus, and align them:"
        page.lacks("This corpus has no aligned text.", remedy, "align DB")
    return bool(page.facts.aligned[1:])


def _direction(page: Page, is_found: bool) -> tuple[str | None, str | None]:
    """The analysis finds the language of a query and, if there are only two, the other."""
    known = page.facts.aligned
    options = {"": "Automatic"} | {code: name_of(code) for code in known}
    own = page.form.choice(
        "from", "From", options, "", help="Automatic takes the language in which the query has hits."
    )
    other = page.form.choice("into", "Into", options, "")
    if own and own == other:
        page.form.fields["into"].error = "That is the same language. Pick another."
    if not is_found:
        own = own or next(code for code in known if code != other)
    if not other and (own or known[2:]):
        other = next(code for code in known if code != (own or known[0]))
    return own or None, other or None


def _in_language(page: Page, code: str | None) -> Scope:
    return page.scope.within(code and with_literals("doc_id IN (FROM documents_in($code))", {"code": code}))


def _segments(page: Page) -> Panel:
    for name in ("unit", "spread", "repeats"):
        page.form.fields[name].kind = "hidden"
    meaning = f"A doubtful segment has a score of up to {_SURE}. An unaligned sentence has no partner."
    shown = page.form.choice("segments", "Show", _SHOWN, "all", "segments", help=meaning)
    limit = page.form.number("rows", "Rows", _SEGMENTS, 1, MOST_ROWS, help="A download has them all.")
    options: dict[str, Any] = {"max_score": _SURE} if shown == "doubtful" else {"unaligned": shown == "unaligned"}
    question = Scope(page.scope.where).ask("segments", **options, limit=limit)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        if shown == "unaligned":
            document = Column("name", "Document", "label", lambda row: page.link("/passage", position=row["position"]))
            columns = [document, Column("text", "Sentence", "prose")]
        else:
            columns = [Column(name, name_of(name), "prose") for name in table.column_names[2:]]
            columns.append(Column("score", "Score", "number minor", help="How likely the sides belong together."))
        remark = f"These are the first {limit:,}. Raise “Rows” for more, or search." * (len(table) == limit)
        return Grid(rows, columns, pager=pager, remark=remark)

    def in_full(_: pa.Table) -> Question:
        return question.but(limit=None)

    return Panel("segments", "Side by side", [question], present, in_full=in_full)
