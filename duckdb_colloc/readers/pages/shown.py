"""The text that a browser would show of a page, without running its scripts or fetching its styles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import turbohtml
import turbohtml.detect  # It registers the whatwg-* codecs.
from lxml import etree
from turbohtml import Element, Node, Text

from ...errors import CollocError
from ...output.terminal import hint
from ...text.joints import unwrapped
from ..inputs.decoding import DAMAGE, unreadable
from ..inputs.files import File
from ..items import Close, Mark, Open
from ..markup import parsing
from ..markup.flow import Flow
from ..markup.parsing import as_field, markup_text, one_line, parse_xml_text, xml_encoding
from .articles import keep_article
from .css import DISPLAYS, Look, Styles

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
# Soon after this depth, the parser keeps no text inside an element, not even inside a script.
_DEEPEST = 500


class _TooDeep(Exception):
    """Its text is the tag that was left open most often. Old pages open a <font> or a <div> for each entry."""

    def __init__(self, element: Element) -> None:
        [(tag, _)] = Counter(above.tag for above in element.ancestors if isinstance(above, Element)).most_common(1)
        super().__init__(tag)
        self.stand_in = "<hr>" if DISPLAYS.get(tag) == "block" else ""


def page_markup(content: bytes, file: File, encoding: str | None, is_xhtml: bool = False) -> str:
    sniffed = turbohtml.parse(content, positions=False)
    declared = sniffed.encoding if sniffed.encoding_confidence == "certain" else xml_encoding(content)
    del sniffed
    text = markup_text(content, file, encoding, declared, f"whatwg-{declared}")
    if is_xhtml or file.extension == ".xhtml" or text.startswith("<?xml"):
        # There <title/> is empty. In HTML it takes in the rest of the page.
        with suppress(CollocError):
            text = as_html(parse_xml_text(text, file))
    return text


def as_html(xhtml: parsing.Element) -> str:
    for element in xhtml.iter(etree.Element):
        element.tag = parsing.local_name(str(element.tag))
    etree.cleanup_namespaces(xhtml)
    return etree.tostring(xhtml, method="html", encoding="unicode")


def shown(markup: str, file: File, is_article: bool, left_out: str = "") -> tuple[dict[str, str], Flow]:
    """Its metadata and its text. `left_out` is a selector."""
    try:
        try:
            return _shown(markup, file, is_article, left_out)
        except _TooDeep as deep:
            hint(f"{file.label} never closes its <{deep}> tags, so what they would hide is read too.")
            shallow = re.sub(rf"(?i)</?{re.escape(str(deep))}(?=[\s/>])[^<>]*>", deep.stand_in, markup)
            return _shown(shallow, file, is_article, left_out)
    except _TooDeep as error:
        raise CollocError(f"{file.label} is over the limit of {_DEEPEST} open tags. Close them.") from error
    except DAMAGE as error:
        raise unreadable(file, error) from error


def _shown(markup: str, file: File, is_article: bool, left_out: str) -> tuple[dict[str, str], Flow]:
    page = turbohtml.parse(markup, positions=False, scripting=True)
    title, root = page.select_one("title:not(svg *)"), page.select_one("html")
    language = as_field("" if root is None else root.attr("lang") or "")
    flow, styles = Flow(), Styles(page)
    for element in page.select(left_out) if left_out else ():
        element.extract()
    if is_article and not keep_article(page, styles):
        hint(f"{file.label} has no article to be found, so all but its menus is kept.")
    inside: list[tuple[Iterator[Node], Look, bool]] = [(iter(page.children), Look(), False)]
    while inside:
        children, look, is_heading = inside[-1]
        node = next(children, None)
        if node is None:
            inside.pop()
            _mark_edge(look, flow, Close("head") if is_heading else None)
        elif isinstance(node, Text):
            text = node.text if look.keeps_lines else one_line(unwrapped(node.text))
            flow.add(text if look.is_visible else " ", look.is_raised)
        elif isinstance(node, Element) and len(inside) > _DEEPEST:
            raise _TooDeep(node)
        elif isinstance(node, Element) and (own := styles.look(node, look)).display != "none":
            if node.tag == "br":
                flow.add("\n")
            else:
                is_heading = node.tag in _HEADINGS or node.attr("role") == "heading"
                _mark_edge(own, flow, Open("head") if is_heading else None)
                inside.append((iter(() if own.display == "replaced" else _children(node)), own, is_heading))
    return {"title": as_field("" if title is None else title.text), "language": language}, flow


def _children(element: Element) -> Sequence[Node]:
    children = element.flattened_children
    if element.tag == "details" and "open" not in element.attrs:
        return [child for child in children if isinstance(child, Element) and child.tag == "summary"][:1]
    return children


def _mark_edge(look: Look, flow: Flow, mark: Mark | None) -> None:
    if mark:
        flow.mark(mark)
    if look.display in ("block", "items"):
        flow.end_block()
    elif look.display != "inline":
        flow.add(" ")
