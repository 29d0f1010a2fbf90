"""A dictionary's categories by group, and its entries. It is typed or dropped here, and kept with the saved work."""

import re

import pyarrow as pa

from ..asking.dictionaries import as_typed
from ..widgets.grid import Column, Grid
from ..widgets.page import Page, Panel
from .counted import Counted, categories
from .ranking import count_column
from .rates import literal_query
from .shares import by_item_and_group

_NOTE = (
    "What each entry adds to its category, and the commonest forms that it matches. Look for any that do not belong."
)


def dictionary(page: Page) -> None:
    if not page.facts.has_text:
        return page.lacks(
            "This corpus has no text.", "A dictionary is sought in text. Ingest some:", "ingest DB texts/"
        )
    page.lead, name = "Categories of words and phrases, counted.", ""
    if names := page.facts.work.names("dictionary"):
        options = {name: name for name in names} | {"": "A new one"}
        name = page.form.choice("dictionary", "Dictionary", options, "", place="lead")
    entries = categories(page, name) if name else {}
    page.extras["dictionary.html"] = {"name": name, "typed": as_typed(entries)}
    if entries:
        page.subject = name
        page.panels += [by_item_and_group(page, Counted(tuple(entries), name), as_shares=False), _entries(page, name)]
    return None


def _query_for(entry: str) -> str:
    """A simple query has the same wildcards. An entry without a letter or a digit has none."""
    if re.search(r"[*?]", entry) and any(map(str.isalnum, entry)):
        return re.sub(r'[\\|{}_+[\]<>@":]', r"\\\g<0>", entry)
    return literal_query(entry)


def _entries(page: Page, name: str) -> Panel:
    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table, "entries_page")
        columns = [
            Column("category", "Category", "word", lambda row: page.link("/search", q=query(row["category"]))),
            Column("entry", "Entry", "word"),
            Column("freq", "Adds", help="Where two entries match a word, the one that spells out more gets it."),
            count_column(page, "matches", "Matches", lambda row: page.link("/search", q=_query_for(row["entry"]))),
        ]
        return Grid(rows, columns, pager=pager, aside="forms")

    query, question = Counted((), name).query, page.scope.ask("frequency", dictionary=name, entries=True)
    return Panel("entries", "Entries", [question], present, _NOTE)
