"""The text that a browser would show of a page, without running its scripts or fetching its styles."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from ...errors import CollocError
from .. import limits
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.parsing import PARAGRAPH, as_field, gap_before_raised, one_line, read_markup
from ..prose.chunks import in_pieces
from ..prose.documents import read_extracted

_DECLARATION = re.compile(rb"""(?i)<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|dir|div|fieldset|figcaption"
    "|figure|footer|form|h[1-6r]|header|hgroup|legend|li|listing|main|menu|nav|[ou]l|optgroup|option|p|plaintext|pre"
    "|search|section|select|summary|table|t[dhr]|text|textarea|xmp"
)
_UNSEEN = re.compile(
    "script|style|template|title|noscript|noframes|noembed|iframe|audio|video|canvas|datalist|r[pt]|desc|metadata"
    "|annotation(?:-xml)?"
)
_KEEPS_LINES = ("pre", "listing", "plaintext", "textarea", "xmp")
_GAPS = {"br": "\n", "img": " ", "input": " ", "svg": " "}
_HIDING_STYLE = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
# A browser breaks the line at these end tags even if nothing is open, and libxml2 does not.
_BREAKING_END = re.compile(r"(?i)</(br|p)\s*>")


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_page(file, read_markup(file, options.encoding, _DECLARATION), options, documents)


def read_page(file: File, markup: str, options: Options, documents: Registry) -> Iterator[Item]:
    page = _Page(file.label)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    parser.feed(_BREAKING_END.sub(r"</\1><\1></\1>", markup).encode())
    text = parser.close()
    return read_extracted(file, in_pieces(text), options, documents, metadata={"title": as_field("".join(page.title))})


class _Page:
    """Takes the parser's events. A tree would be cut off at a depth that unclosed tags do reach."""

    def __init__(self, origin: str) -> None:
        self.title: list[str] = []
        self._origin = origin
        self._pieces: list[str] = []
        self._open: list[tuple[str, bool, bool]] = [("", False, False)]
        self._has_title = self._opens_raised = False

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > limits.DEEPEST_NESTING:
            raise CollocError(f"{self._origin} is over the limit of {limits.DEEPEST_NESTING:,} open tags. Close them.")
        _, is_hidden, keeps_lines = self._open[-1]
        # A page that hides all of itself is waiting for a script to show it.
        hides = "hidden" in attributes or bool(attributes and _HIDING_STYLE.search(attributes.get("style", "")))
        is_hidden = is_hidden or bool(_UNSEEN.fullmatch(name)) or (hides and name not in ("html", "body"))
        self._open.append((name, is_hidden, keeps_lines or name in _KEEPS_LINES))
        if not is_hidden:
            self._pieces.append(PARAGRAPH if _BLOCKS.fullmatch(name) else _GAPS.get(name, ""))
            self._opens_raised |= name == "sup"

    def end(self, name: str) -> None:
        self._has_title |= self._is_in_title()
        self._opens_raised &= name != "sup"
        if len(self._open) > 1 and not self._open.pop()[1] and _BLOCKS.fullmatch(name):
            self._pieces.append(PARAGRAPH)

    def data(self, text: str) -> None:
        _, is_hidden, keeps_lines = self._open[-1]
        if not is_hidden:
            if self._opens_raised:
                self._pieces.append(gap_before_raised(text))
                self._opens_raised = False
            self._pieces.append(text if keeps_lines else one_line(text))
        elif not self._has_title and self._is_in_title():
            self.title.append(text)

    def close(self) -> str:
        return "".join(self._pieces)

    def _is_in_title(self) -> bool:
        return self._open[-1][0] == "title" and self._open[-2][0] in ("head", "body", "html")
