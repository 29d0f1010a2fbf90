"""A module for each view, and `ranking`, `rates`, `sides` and `concordance` for what several share."""

from collections.abc import Callable
from dataclasses import dataclass

from ..widgets.page import Link, Page
from . import (
    coding,
    collocations,
    comparing,
    counted,
    dictionaries,
    duplicates,
    estimators,
    evidence,
    excerpt,
    keywords,
    overview,
    parallel,
    saved,
    search,
    similar,
    sketch,
    terms,
    texts,
    trends,
    word,
)


@dataclass(frozen=True)
class View:
    """The menu has each `section`, and leads to its first view. The views of a section are its tabs."""

    fill: Callable[[Page], None]
    section: str = ""
    tab: str = ""

    def __call__(self, page: Page) -> None:
        page.section = page.title = self.section
        for path, view in VIEWS.items():
            if view.section and (view.section != "Parallel" or page.facts.aligned):
                page.menu.setdefault(view.section, path)
            if view.tab and view.section == self.section:
                page.tabs[path] = Link(view.tab, page.link(path, page.settings))
        self.fill(page)


VIEWS = {
    "/": View(overview.overview, "Overview", "Lists"),
    "/duplicates": View(duplicates.duplicates, "Overview", "Duplicates"),
    "/collocations": View(collocations.collocations, "Collocations"),
    "/word": View(word.collocates, "Word", "Collocates"),
    "/word/frequency": View(word.frequency, "Word", "Frequency"),
    "/word/sketch": View(sketch.sketch, "Word", "Sketch"),
    "/word/compare": View(sketch.compare, "Word", "Two words"),
    "/word/similar": View(similar.similar, "Word", "Similar"),
    "/search": View(search.lines, "Search", "Lines"),
    "/search/forms": View(search.forms, "Search", "Forms"),
    "/search/groups": View(search.groups, "Search", "By metadata"),
    "/search/collocates": View(search.collocates, "Search", "Collocates"),
    "/keywords": View(keywords.keywords, "Keywords", "Keywords"),
    "/keywords/groups": View(keywords.of_every_group, "Keywords", "Every group"),
    "/keywords/terms": View(terms.terms, "Keywords", "Terms"),
    "/compare": View(comparing.two_groups, "Compare", "Two groups"),
    "/compare/variants": View(comparing.variants, "Compare", "Variants"),
    "/compare/dictionary": View(dictionaries.dictionary, "Compare", "Dictionary"),
    "/compare/collocates": View(comparing.collocates, "Compare", "Collocates"),
    "/texts": View(texts.dispersion, "Texts", "Dispersion"),
    "/texts/tree": View(texts.tree, "Texts", "Tree"),
    "/texts/map": View(texts.map_view, "Texts", "Map"),
    "/texts/pairs": View(texts.pairs, "Texts", "Most alike"),
    "/parallel": View(parallel.translations, "Parallel", "Translations"),
    "/parallel/lines": View(parallel.side_by_side, "Parallel", "Side by side"),
    "/trends": View(trends.trends, "Trends"),
    "/estimators": View(estimators.estimators, "Estimators"),
    "/saved": View(saved.saved, "Saved", "All that is saved"),
    "/coding": View(coding.lines, "Saved", "Code the lines"),
    "/coding/counts": View(coding.counts, "Saved", "Count the codes"),
    "/lines": View(evidence.lines),
    "/lines/side": View(counted.of_a_side),
    "/lines/document": View(counted.of_a_document),
    "/lines/translation": View(parallel.lines_of_a_translation),
    "/passage": View(excerpt.excerpt),
}
