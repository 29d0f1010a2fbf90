"""What the TEI Guidelines, and schemes like them, mean by their elements."""

import re
from functools import lru_cache

from .parsing import Element, local_name

ID = "{http://www.w3.org/XML/1998/namespace}id"
HEADERS = {"teiheader", "header", "cesheader", "metadata", "meta"}
WHOLE_TEXTS = {"tei", "tei.2", "bncdoc"}
DOCUMENTS = {*WHOLE_TEXTS, "teicorpus", "text", "doc", "document", "article"}
TOKENS = {"w", "c", "pc"}
ANY_TOKENS = TOKENS | {"tok", "token", "word"}
WORD_PARTS = {"m", "c", "pc", "seg"}
SENTENCES = {"s", "sentence"}
# Each with the kind of its span.
ASIDES = {"note": "note", "footnote": "note", "figure": "figure", "writing": "writing"}
ASIDES |= dict.fromkeys(("stage", "stagedir", "view", "camera", "sound", "tech"), "stage")
# Something stands there that is not words. Outside TEI, those of the second set may hold text.
GAPS = {"gap", "space", "pause"}
EVENTS = {"caesura", "vocal", "kinesic", "incident", "graphic", "notatedmusic"}
is_block = re.compile(
    r"p|u|ab|div\d?|lg|sp|speaker|head|item|list|table|row|cell|text|body|front|back|opener|closer|salute|signed"
    "|dateline|trailer|byline|para|paragraph|li|t[dhr]|h[1-6]"
    "|floatingtext|group|argument|epigraph|postscript|addrline|title(?:page|part)|cast(?:list|group|item)|spgrp|listbibl"
).fullmatch
# Each is a block where it stands among blocks, as ParlaMint's <seg> does in a turn.
_CHUNKS = {"seg", "q", "quote", "said"}
_holds_blocks = re.compile(r"u|sp|div\d?|body|front|back|epigraph|argument|postscript").fullmatch
is_inline = re.compile(
    "hi|emph|em|strong|[abig]|su[bp]|span|seg|mw|m|phr|cl|q|quote|said|ref|rs|name|term|foreign|mentioned|socalled"
    "|choice|sic|corr|orig|reg|abbr|expan|ex|add|subst|supplied|unclear|damage|app|lem|rdg|trunc|anchor|milestone"
    "|am|del|mod|restore|retrace|secl|handshift|shift|certainty|precision|respons|ruby|rb|(?:add|damage)span|lacuna(?:start|end)|wit(?:start|end)"
).fullmatch
_is_heading = re.compile("head|heading|headline|h[1-6]").fullmatch
_is_unread = re.compile(
    # Struck out, repeated on each page, or a guide to reading.
    "surplus|fw|metamark"
    # About the text, and not of it.
    "|figdesc|desc|listapp|listwit|witdetail"
    "|facsimile|binaryobject|standoff|interp|(?:interp|link|span|join|alt)grp|fs|f(?:v?lib|sddecl)"
).fullmatch
# Where an element offers several readings, the editor's is taken if there is one.
_PREFERRED = {"corr", "reg", "expan", "ex", "supplied"}
_AS_FOUND = {"sic", "orig", "abbr", "am"}
_RAISED = re.compile(r"(?i)(?<![a-z])sup(?:er(?:script)?)?(?![a-z])")


def name_of(element: Element | None) -> str:
    return "" if element is None else _plain_name(str(element.tag))


@lru_cache(1024)
def _plain_name(tag: str) -> str:
    return local_name(tag).lower()


def id_of(element: Element) -> str:
    return element.get(ID) or element.get("id", "")


def has_own_text(element: Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(child.tail for child in element)))


def has_text(element: Element) -> bool:
    return any(text.strip() for text in element.itertext())


def is_chunk(element: Element, name: str) -> bool:
    parent = element.getparent()
    if name not in _CHUNKS or parent is None or not _holds_blocks(name_of(parent)):
        return False
    neighbours = (element.getprevious(), element.getnext())
    before = parent.text if neighbours[0] is None else neighbours[0].tail
    return not f"{before or ''}{element.tail or ''}".strip() and TOKENS.isdisjoint(map(name_of, neighbours))


def is_unread(element: Element, name: str) -> bool:
    match name:
        case "del":
            return not any(name_of(above) == "restore" for above in element.iterancestors())
        case "am":
            # The sign of an abbreviation, beside the letters that it stands for.
            return name_of(element.getparent()) == "expan" or "ex" in map(name_of, element.itersiblings())
        case "app":
            # It points at text that stands outside it.
            return "from" in element.attrib or ("loc" in element.attrib and element.find(".//{*}lem") is None)
        case "wit" | "rt":
            return name_of(element.getparent()) in ("lem", "rdg", "ruby")
        case "index":
            return not has_own_text(element) and {name_of(child) for child in element} <= {"term", "index"}
        case "div":
            return element.get("type") == "apparatus"
        case "span":
            return "from" in element.attrib or "target" in element.attrib
        case "formula":
            return "notation" in element.attrib
        case "sourcedoc":
            return any(name_of(text) == "text" and has_text(text) for text in element.itersiblings())
        case "idno":
            return name_of(element.getparent()) in ("author", "editor", "persname", "orgname", "placename")
        case "tei":
            # It is a document of its own.
            return name_of(element.getparent()) == "tei"
        case "speaker":
            return name_of(element.getparent()) in ("sp", "speech")
        case "header":
            # Outside TEI, it may be a heading.
            return not has_own_text(element)
    return name in HEADERS or bool(_is_unread(name))


def is_heading(element: Element, name: str) -> bool:
    """Outside TEI, <head> may hold fields, and <title> may head the text."""
    if name in ("title", "header"):
        parent = element.getparent()
        return parent is not None and not has_own_text(parent) and name_of(parent) not in ("bibl", "p", "s", "head")
    return bool(_is_heading(name))


def is_raised(element: Element, name: str) -> bool:
    return name == "sup" or any(_RAISED.search(element.get(key, "")) for key in ("rend", "rendition", "style"))


def children_read(element: Element, name: str) -> list[Element] | None:
    """For an element that holds versions of one stretch of text, and no text of its own."""
    if name == "choice" and len(element):
        return [max(element, key=_preference)]
    if name == "app" and len(element):
        readings = _readings(element)
        return [child for child in readings if name_of(child) == "lem"][:1] or readings[:1]
    return list(element) if name in ("subst", "ruby") and not has_own_text(element) else None


def _preference(reading: Element) -> int:
    if (name := name_of(reading)) == "choice":
        return max(map(_preference, reading), default=0)
    return (name in _PREFERRED) - (name in _AS_FOUND)


def _readings(group: Element) -> list[Element]:
    nested = (_readings(child) if name_of(child) == "rdggrp" else [child] for child in group)
    return [child for children in nested for child in children if name_of(child) in ("lem", "rdg")]
