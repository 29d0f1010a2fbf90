"""What TMX and XLIFF share: XML that is read as it comes, and segments with the codes of another format inside."""

from collections.abc import Collection, Iterator
from itertools import chain

from lxml import etree

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import decoded, read_bytes
from ..inputs.files import File
from ..items import bad_line
from ..markup.parsing import Element, local_name, one_line, xml_encoding

# They hold the codes of the original's formatting, or stand for something that is no text.
_PAIRED_CODES, _LONE_CODES = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"}, {"ph", "x"}


def name_of(element: Element) -> str:
    return local_name(str(element.tag)).lower()


def attribute(element: Element | None, *names: str) -> str:
    """The first that it has of these, in any case and namespace."""
    given = {} if element is None else {local_name(str(name)).lower(): value for name, value in element.items()}
    return next((str(given[name]).strip() for name in names if given.get(name)), "")


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if name_of(child) == name]


def language_tag(given: str) -> str:
    """en-US for EN_us."""
    language, *rest = given.replace("_", "-").split("-")
    return "-".join([language.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def elements(file: File, encoding: str | None, root: str, names: Collection[str]) -> Iterator[Element]:
    """Those with these names, each of which is forgotten when the next is asked for. Nothing outside is read."""
    chunks = read_bytes(file)
    opening = next(chunks, b"")
    declared = xml_encoding(opening)
    # Programs declare UTF-16 and write UTF-8. Real UTF-16 would not have shown its declaration.
    pieces = decoded(chain([opening], chunks), file, encoding or (None if "utf" in str(declared) else declared))
    parser = etree.XMLPullParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    lines_above, unfinished, has_begun = 0, 0, False
    try:
        for piece in pieces:
            if not has_begun:
                lines_above += piece[: len(piece) - len(piece.lstrip())].count("\n")
                has_begun = bool(piece := piece.lstrip())
            parser.feed(piece.encode())
            unfinished += len(piece)
            for _, element in parser.read_events():
                if name_of(element) in names:
                    yield element
                    element.clear()
                    unfinished = 0
                    while (parent := element.getparent()) is not None and element.getprevious() is not None:
                        del parent[0]
            if unfinished > limits.LONGEST_MARKUP:
                raise CollocError(f"{file.label} has over {limits.LONGEST_MARKUP:,} characters in one unit. Split it.")
        found = name_of(parser.close())
    except etree.XMLSyntaxError as error:
        cause = one_line(error.msg).partition(", line ")[0][:200]
        problem = f"this is not well-formed {root.upper()} ({cause}). Mend it, or export it again."
        raise bad_line(file.label, max(error.lineno or 1, 1) + lines_above, problem) from error
    if found != root:
        raise CollocError(f"{file.label} starts with <{found}>, and not <{root}>. Give its real --format.")


def segment_text(segment: Element) -> str:
    """A code that stands alone, such as that of a line break, still parts two words."""
    text = ""
    for piece in _pieces(segment):
        parts_words = text.endswith("\0") and piece[:1].isalnum() and text.rstrip("\0")[-1:] not in "([„“«‘'-"
        text = (text.rstrip("\0") + " " * parts_words if piece else text) + piece
    return text.rstrip("\0")


def _pieces(element: Element) -> Iterator[str]:
    """With a NUL for each lone code."""
    yield element.text or ""
    for child in element:
        if (name := name_of(child)) in _LONE_CODES or name == "cp":
            yield "\0"
        elif name not in _PAIRED_CODES and attribute(child, "mtype") != "x-sdl-deleted":
            yield from _pieces(child)
        yield child.tail or ""
