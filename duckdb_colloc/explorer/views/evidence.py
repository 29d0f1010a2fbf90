"""The lines behind one row of a ranking. The address has the row's words, and what the ranking counted."""

from typing import Any

from ...analyses.patterns.reading import has_target
from ..asking.questions import Scope, default_of
from ..widgets.page import Page
from ..widgets.picks import picks
from .concordance import lines_panel
from .sides import sides
from .terms import contrast


def lines(page: Page) -> None:
    form, words = page.form, tuple(page.form.given.getlist("w"))
    if not words:
        page.title = "Lines"
        page.lacks("This address names no words.", "Click a count in any list to see its lines.")
        return
    options: dict[str, Any] = {
        name: form.text(name, name, kind="hidden") or default_of("evidence", name)
        for name in ("relation", "node", "search", "sketch", "pos")
    }
    for name, highest in (("window", 100), ("ngram", 8), ("before", 100), ("after", 100)):
        options[name] = form.number(name, name, default_of("evidence", name), 0, highest)
        form.fields[name].kind = "hidden"
    for name in ("forms", "term", "in_reference", "passage"):
        options[name], form.fields[name].kind = form.flag(name, name), "hidden"
    tags = tuple(form.text(name, name, kind="hidden") for name in ("first", "second"))
    options["pattern"] = tags if any(tags) else None
    is_key, form.fields["keyword"].kind = form.flag("keyword", "keyword") and bool(page.facts.metadata), "hidden"
    if options["term"] or is_key:
        both = contrast(page, is_shown=False) if options["term"] else sides(page, "hidden")
        scope, where, options = both.target, [both.summary], options | both.options
    else:
        scope, where = _scope(page, options)
    head = not options["forms"] and (options["node"] or options["search"] or options["sketch"])
    page.title, page.subject = "Lines", f"{head} + " * bool(head) + " ".join(words)
    page.subject = "A repeated passage" if options["passage"] else page.subject
    page.lead = ", ".join(filter(None, [_described(words, options), *where])) + "."
    is_a_span = not options["forms"] and any(options[name] for name in ("window", "relation", "node", "search"))
    page.panels.append(lines_panel(page, scope, "evidence", {"words": words, **options}, marks_ends=is_a_span))


def _scope(page: Page, options: dict[str, Any]) -> tuple[Scope, list[str]]:
    """With the words for it. A trend's date is added to the options."""
    only, others = (picks(page.form, page.facts.columns, name, name, "", kind="hidden") for name in ("only", "not"))
    scope = page.scope.within(only.condition, others.condition and f"NOT ({others.condition})")
    dates = {"": ""} | {name: name for name, column in page.facts.metadata.items() if column.is_a_time}
    options["over"] = page.form.choice("dated", "dated", dates, "", "hidden") or None
    if options["ngram"] and scope.where and not (options["over"] or only.condition or others.condition):
        # A word of a subset would be taken for a keyword, in any case.
        scope = scope._replace(unit=scope.unit or "word")
    return scope, [only.summary and f"in {only.summary}", others.summary and f"outside {others.summary}"]


def _described(words: tuple[str, ...], options: dict[str, Any]) -> str:
    if options["passage"]:
        return "The opening words of each copy"
    if options["term"]:
        return "In the reference, in any of its spellings" if options["in_reference"] else "As a term, in the target"
    if options["in_reference"]:
        return "Each occurrence in the reference"
    if options["sketch"]:
        return f"In the relation “{options['relation']}”"
    if has_target(options["search"] or ""):
        return f"At the @ of “{options['search']}”"
    if options["forms"]:
        return f"As a hit of “{options['search']}”"
    if near := options["node"] or options["search"]:
        return f"Each time that it is up to {options['before']} tokens before “{near}”, or {options['after']} after"
    if options["relation"]:
        return f"As head and dependent in the relation {options['relation']}"
    if options["window"]:
        return f"In this order, up to {options['window']} tokens apart"
    if options["pattern"]:
        return f"Side by side, tagged {' and '.join(options['pattern'])}"
    return "Side by side" if len(words) == 2 else "Each occurrence"
