"""One word: its collocates, as a graph and a table, and its frequency."""

from dataclasses import replace

import pyarrow as pa

from ..widgets.graph import Graph, Ranked, graph_of
from ..widgets.page import Link, Page, Panel
from . import rates
from .ranking import ROWS, collocates_panel, ranking, reach

_LONGEST_WALK = 8


def the_word(page: Page, label: str = "Word or phrase") -> str:
    """Sets up what the views of a word share."""
    page.subject = word = page.form.text("w", label, kind="query", place="lead")
    if word:
        lead_to_lines(page, rates.literal_query(word))
    else:
        page.tabs.clear()
        links = [Link(one, page.changed(w=one)) for one in page.facts.suggestions]
        page.extras["suggestions.html"] = {"heading": "Type a word, or start with one of these", "links": links}
    return word


def lead_to_lines(page: Page, query: str) -> None:
    settings = [pair for pair in page.settings if pair[0] != "w"]
    page.tabs["/search"] = Link("Lines", page.link("/search", settings, q=query))


def collocates(page: Page) -> None:
    if not (word := the_word(page)):
        return
    window, ranked = reach(page), ranking(page, "collocates")
    table = collocates_panel(ranked, "collocates", "Collocates", {"node": word, **window}, blame="w")
    # The walk holds only while it leads to this word, and so ends when another is typed.
    walk = page.form.given.getlist("via")[-_LONGEST_WALK:]
    trail = walk[:-1] if walk[-1:] == [word] else []
    settings = [pair for pair in page.settings if pair[0] != "w"]

    def step_to(onward: str) -> str:
        passed = trail[: trail.index(onward)] if onward in trail else [*trail, word]
        return page.link("/word", [*(("via", one) for one in [*passed, onward] if passed), *settings], w=onward)

    def picture(own: pa.Table) -> Graph:
        earlier = graph.jobs[-1].answer if trail else None
        before = Ranked(trail[-1], earlier.table.slice(0, ROWS).to_pylist()) if earlier else None
        scored = (ranked.by, ranked.measure.title)
        return graph_of(Ranked(word, own.slice(0, ROWS).to_pylist()), before, *scored, step_to)

    questions = [*table.questions, *(table.questions[0].but(node=one) for one in trail[-1:])]
    note = "Click a word to walk on."
    graph = Panel("graph", "Graph", questions, lambda _: None, note, "w", picture, shows_picture=True)
    graph.measure, graph.is_self_explaining = ranked.measure.title, True
    page.panels += [graph, table]
    if trail:
        page.extras["trail.html"] = {"links": [Link(one, step_to(one)) for one in trail], "end": word}


def frequency(page: Page) -> None:
    if word := the_word(page):
        query = rates.literal_query(word)
        page.panels.append(replace(rates.by_group(page, query, "w"), typed_for={query: word}))
