"""Finds a web page's article among its menus."""

from turbohtml import Document, Element

from .css import Styles

_ARTICLE = "article, main, [role=main], [role=article]"
_FURNITURE = (
    "nav, aside, footer, button, [hidden], [role=navigation], [role=complementary], [role=contentinfo], [role=banner], "
    "[role=search], [role=dialog]"
)
_MOST_LINKED, _SHORTEST_PROSE = 0.8, 60


def keep_article(page: Document, styles: Styles) -> bool:
    """Takes the rest out of the page. If it has no article, only what is plainly a menu goes."""
    for element in [*page.select(f"body :is({_FURNITURE})"), *styles.hidden()]:
        element.extract()
    # The densest prose may be just one section of what the page itself marks as the article.
    densest = page.main_content()
    article = page.select_one(_ARTICLE) if densest is None else densest.closest(_ARTICLE) or _whole(densest)
    if article is not None:
        _take_headline(article)
        _isolate(article)
    for block in reversed((page if article is None else article).select("ul, ol, div, table")):
        links = block.select("a[href]")
        if len(links) > 1 and sum(map(_letters, links)) > _MOST_LINKED * _letters(block):
            block.extract()
    return article is not None


def _whole(densest: Element) -> Element:
    """Where nothing marks the article, its other sections are known by their prose, and by having the same class."""
    whole = densest
    for part in [densest, *densest.ancestors]:
        if isinstance(part, Element) and isinstance(parent := part.parent, Element):
            others = [one for one in [*part.previous_siblings, *part.next_siblings] if isinstance(one, Element)]
            twins = [one for one in others if (one.tag, one.attr("class")) == (part.tag, part.attr("class"))]
            paragraphs = [*(one for one in others if one.tag == "p"), *(p for one in twins for p in one.select("p"))]
            if any(_letters(paragraph) >= _SHORTEST_PROSE for paragraph in paragraphs):
                whole = parent
    return whole


def _take_headline(article: Element) -> None:
    """It often stands just before the text. A site's own name is a link."""
    if article.children and article.select_one("h1") is None:
        headline = next((one for one in article.preceding if isinstance(one, Element) and one.tag == "h1"), None)
        if headline is not None and headline.select_one("a[href]") is None and headline.closest("a") is None:
            article.children[0].insert_before(headline.extract())


def _isolate(article: Element) -> None:
    while article.tag not in ("body", "html") and isinstance(parent := article.parent, Element):
        for sibling in [*article.previous_siblings, *article.next_siblings]:
            sibling.extract()
        article = parent


def _letters(element: Element) -> int:
    return len("".join(element.text.split()))
