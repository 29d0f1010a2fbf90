"""The saved subcorpora, views, codings and dictionaries."""

import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from ...analyses.coding.hits import SHEET
from ...analyses.core.work import SAVED, Kind
from ...database.provenance import shell_word
from ...errors import CollocError
from ...output.terminal import counted
from ..asking.codings import Coding
from ..widgets.page import Page
from ..widgets.picks import is_pick

_LONGEST_NOTE = 80
BROKEN = "Its file is not as the explorer wrote it. Mend it, or delete it."


class Saved(NamedTuple):
    name: str
    note: str
    address: str | None = None
    # How a command names it.
    word: str = ""


def saved(page: Page) -> None:
    page.tabs, page.lead = {}, f"Plain files in {page.facts.work.folder}"
    page.form.hide("scope")
    lists = {"subcorpus": subcorpora(page, "/"), "view": _listed(page, "view", _view)}
    lists["dictionary"] = _listed(page, "dictionary", _dictionary)
    page.extras["saved.html"] = lists | {"coding": _listed(page, "coding", _coding)}


def subcorpora(page: Page, path: str) -> list[Saved]:
    """Each leads to the view at `path`, with this page's other settings."""
    kept = [pair for pair in page.form.given.items(multi=True) if not is_pick(pair[0], "in")]
    kept = [pair for pair in kept if not pair[0].endswith("page")] if path == page.path else page.kept("corpus")

    def described(_: Page, name: str, about: dict[str, Any]) -> Saved:
        address = f"{path}?{urlencode([*kept, *map(tuple, about['picks'])])}" if about.get("picks") else None
        return Saved(name, about.get("summary") or about["where"], address, f"--where {shell_word(SAVED + name)}")

    return _listed(page, "subcorpus", described)


def _view(page: Page, name: str, about: dict[str, Any]) -> Saved:
    pairs = [*page.kept("corpus"), *map(tuple, about["parameters"])]
    return Saved(name, about["summary"], f"/{about['view'].lstrip('/')}?{urlencode(pairs)}")


def _coding(page: Page, name: str, about: dict[str, Any]) -> Saved:
    codes = Coding(page.facts.work, name).sheet()["code"].to_pylist()
    note = f"{about.get('summary', '')}: {sum(map(bool, codes)):,} of {counted(len(codes), 'line')} done"
    return Saved(name, note, f"/coding?{urlencode([*page.kept('corpus'), ('coding', name)])}", shell_word(SHEET + name))


def _dictionary(page: Page, name: str, entries: dict[str, Any]) -> Saved:
    note = textwrap.shorten(", ".join(entries), _LONGEST_NOTE, placeholder="…")
    return Saved(name, note, page.link("/compare/dictionary", dictionary=name), f"--dictionary {shell_word(name)}")


def _listed(page: Page, kind: Kind, described: Callable[[Page, str, dict[str, Any]], Saved]) -> list[Saved]:
    """The files may have been edited, and a broken one must not take the page down."""
    found = []
    for name in page.facts.work.names(kind):
        try:
            found.append(described(page, name, page.facts.work.read(kind, name)))
        except CollocError as error:
            found.append(Saved(name, str(error)))
        except (AttributeError, KeyError, TypeError, ValueError):
            found.append(Saved(name, BROKEN))
    return found
