"""A query's lines, its hits by metadata, and the words near them."""

from dataclasses import replace

import pyarrow as pa

from ...analyses.patterns.reading import has_target
from ..asking.facts import Facts
from ..widgets.grid import Grid, Row
from ..widgets.page import Link, Page, Panel
from ..widgets.picks import picks
from ..widgets.pictures import as_picture
from . import rates
from .concordance import lines_panel
from .excerpt import reference_in
from .ranking import DOCUMENTS, collocates_panel, count_column, filters, ranking, reach, word_column

_IN_SLOT, _DRAWN_TO_SLOT = "Words at @", "Drawn to @"


def lines(page: Page) -> None:
    if query := _the_query(page):
        page.panels.append(replace(lines_panel(page, page.scope, "search", {"query": query}), blame="q"))
    if reference := reference_in(page, query):
        links = [Link(reference, page.link("/passage", ref=reference))]
        page.extras["suggestions.html"] = {"heading": "That is a reference. Open its passage:", "links": links}


def forms(page: Page) -> None:
    if not (query := _the_query(page)):
        return
    confidence, is_slot = page.form.confidence(), has_target(query)
    options = filters(page, "frequency", words_only=False)
    question = page.scope.ask("frequency", queries=(query,), forms=True, confidence=confidence, **options)

    def its_lines(row: Row) -> str:
        return page.link("/lines", page.only, w=row["item"], search=query, forms=1)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [
            word_column(page, "item", "Word at @" if is_slot else "Form"),
            count_column(page, "freq", "Count", its_lines),
            DOCUMENTS,
            rates.PER_MILLION,
        ]
        return Grid(rows, columns, rates.rate_intervals(confidence), pager, is_ranked=True)

    title = _IN_SLOT if is_slot else "Forms"
    note = "The commonest first." + " To count one token of the query, mark it with @." * (not is_slot)
    page.panels.append(Panel("forms", title, [question], present, note, "q", as_picture(present)))


def groups(page: Page) -> None:
    if query := _the_query(page):
        page.panels.append(rates.by_group(page, query, "q"))


def collocates(page: Page) -> None:
    if query := _the_query(page):
        node, title = ({}, _DRAWN_TO_SLOT) if has_target(query) else (reach(page), "Collocates")
        ranked = ranking(page, "collocates")
        page.panels.append(collocates_panel(ranked, "collocates", title, {"search": query, **node}, blame="q"))


def _the_query(page: Page) -> str:
    query = page.form.text("q", "Simple query, or CQL", kind="query", place="lead")
    _narrow(page, query)
    if not query:
        page.tabs.clear()
    elif has_target(query):
        for path, text in (("/search/forms", _IN_SLOT), ("/search/collocates", _DRAWN_TO_SLOT)):
            page.tabs[path] = page.tabs[path]._replace(text=text)
    if (word := query.strip('"')).isalpha():
        settings = [pair for pair in page.settings if pair[0] not in ("q", "w")]
        page.tabs["/word"] = Link("As a word", page.link("/word", settings, w=word))
    links = [Link(example, page.link(page.path, q=example), note) for example, note in _examples(page.facts)]
    page.extras["examples.html"] = {"links": links, "is_open": not query}
    return query


def _narrow(page: Page, query: str) -> None:
    """The documents of a count that was clicked hold for its query in every tab, and not for the next query."""
    if page.form.given.get("only-for", query) != query:
        page.form.forget(lambda key: key.startswith("only"))
    only = picks(page.form, page.facts.columns, "only", "Only in", "", kind="hidden")
    if only.chosen or only.error:
        only.kind, page.form.given["only-for"] = "picks", query
    page.scope, page.only = page.scope.within(only.condition), only.pairs()
    for path, tab in page.tabs.items():
        page.tabs[path] = tab._replace(address=page.link(path, [*page.settings, *page.only]))


def _examples(facts: Facts) -> list[tuple[str, str]]:
    """Made of the corpus's own words."""
    if not facts.words:
        return []
    common, word, other = facts.words[0], facts.suggestions[0], facts.suggestions[-1]
    examples = [
        (word, "A word, in any case"),
        (f"{other[: max(2 * len(other) // 3, 1)]}*", "Any ending"),
        (f"{word}|{other}", "Either word"),
        (f"{common} * {facts.words[1 % len(facts.words)]}", "Any one word between"),
    ]
    if "lemma" in facts.annotations:
        examples.append((f"{{{word}}}", "Every form of a lemma"))
    if tags := [tag for tag in facts.tags if tag.isalpha() and tag != "PUNCT"]:
        examples.append((f"{common} *_{tags[0]}", "A word, and then a tag"))
        examples.append((f'"{common}" [pos="{tags[0]}"]{{2,3}}', "CQL: a word, and two or three of a tag"))
    examples.append((f"{common} *{{0,3}} {word}", "Up to three tokens between"))
    return [*examples, (f"{common} @*", "@ marks a slot, whose words can be ranked")]
