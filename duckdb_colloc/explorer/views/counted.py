"""What Compare and Texts count, which is some queries or a dictionary's categories, and the lines of such a count."""

import re
from typing import Any, NamedTuple

from ...analyses.coding.dictionaries import read_dictionary
from ...errors import CollocError
from ..asking.questions import Scope
from ..widgets.page import Link, Page
from .concordance import lines_panel
from .ranking import reach
from .sides import Sides, has_sides, sides

# A comma in quotes or brackets, or after a backslash, is part of its query.
_QUERY = re.compile(r'(?s)(?:"(?:\\.|[^"\\])*"|\{[^{}]*\}|\[[^][]*\]|\\.|[^,])+')


class Counted(NamedTuple):
    """`items` are queries, or the categories of the saved `dictionary`."""

    items: tuple[str, ...]
    dictionary: str = ""

    @property
    def options(self) -> dict[str, Any]:
        return {"dictionary": self.dictionary} if self.dictionary else {"queries": self.items}

    @property
    def noun(self) -> str:
        return "Category" if self.dictionary else "Query"

    @property
    def field(self) -> str:
        return "dictionary" if self.dictionary else "q"

    def query(self, item: str) -> str:
        return f"dictionary:{self.dictionary}#{item}" if self.dictionary else item


def counted(page: Page, label: str = "Words or queries, parted by commas") -> Counted:
    if not page.facts.has_text:
        page.lacks("This corpus has no text.", "This view searches text. Ingest some:", "ingest DB texts/")
        return Counted(())
    if (names := page.facts.work.names("dictionary")) or page.form.given.get("dictionary"):
        options = {"": "Queries"} | {name: f"Dictionary: {name}" for name in names}
        if name := page.form.choice("dictionary", "Count", options, "", place="lead"):
            return Counted(tuple(categories(page, name)), name)
    typed = page.form.text("q", label, kind="query", place="lead")
    if not (queries := tuple(dict.fromkeys(filter(None, map(str.strip, _QUERY.findall(typed)))))):
        words = page.facts.suggestions
        pairs = map(", ".join, zip(words[::2], words[1::2], strict=False))
        links = [Link(pair, page.changed(q=pair)) for pair in pairs]
        page.extras["suggestions.html"] = {"heading": "Type some words, or start with these", "links": links}
    return Counted(queries)


def categories(page: Page, name: str) -> dict[str, list[str]]:
    """Its file may have been edited. If it is broken, the field `dictionary` says so."""
    try:
        return read_dictionary(name, page.facts.work)
    except CollocError as error:
        page.form.fields["dictionary"].error = str(error)
        return {}


def named_reference(both: Sides) -> Scope:
    """Even if it is the rest, as only a reference makes collocates and their lines a comparison."""
    return both.options.get("reference") or both.target._replace(where=f"NOT ({both.target.where})", spread=None)


def of_a_side(page: Page) -> None:
    """The hits of a `search`, or a word `w` near a `node`, on one side of a comparison."""
    query, node, word = (page.form.text(name, name, kind="hidden") for name in ("search", "node", "w"))
    if not is_named(page, query or (node and word)) or not has_sides(page):
        return
    both, in_reference = sides(page, "hidden"), page.form.flag("in_reference", "in_reference")
    hits = {"words": (), "search": query} if query else {"words": (word,), "node": node, **reach(page)}
    page.form.hide("main")
    page.subject = query or f"{node} + {word}"
    page.lead = f"In the {'reference' if in_reference else 'target'} of {both.summary}."
    hits |= {"reference": named_reference(both), "in_reference": in_reference}
    page.panels.append(lines_panel(page, both.target, "evidence", hits, marks_ends=not query))


def of_a_document(page: Page) -> None:
    """By its number, as several documents may have one name."""
    query, document = page.form.text("q", "q", kind="hidden"), page.form.number("document", "document", 1, 0, 10**15)
    page.form.hide("main")
    if is_named(page, query):
        page.subject, page.lead = query, "In one document."
        page.panels.append(lines_panel(page, page.scope.within(f"doc_id = {document}"), "search", {"query": query}))


def is_named(page: Page, sought: str) -> bool:
    page.title = "Lines"
    if not sought:
        page.lacks("This address names no words.", "Click a count in any list to see its lines.")
    return bool(sought)
