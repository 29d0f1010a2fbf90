"""OpenDocument text, with its changes accepted: the body, then frames and notes. The library odfdo reads it."""

import re
from collections.abc import Iterator
from typing import Any

from ...errors import CollocError
from ..inputs.files import File
from ..items import Item, Options, Registry, missing_extra
from ..markup.flow import Flow
from ..markup.parsing import office_file, office_part, one_line, room_to_nest
from ..prose.documents import read_extracted
from ..speech.turns import with_any_turns

_CHARACTERS = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
_is_unread = re.compile(
    "text:(?:tracked-changes|note-citation|ruby-text|number|hidden-text|script|table-of-content|.*-index|.*-decls)"
    "|office:(?:annotation|forms|binary-data)|svg:.*|draw:object.*"
).fullmatch
_ASIDES = {"text:note-body", "draw:text-box", "draw:custom-shape"}
_is_raised = re.compile(r"super|[1-9]").match


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    try:
        import odfdo
    except ImportError as error:
        raise missing_extra(file.label, "odfdo") from error
    with office_file(file) as (_, parts):
        if office_part(parts, "META-INF/manifest.xml", file).find(".//{*}encryption-data") is not None:
            raise CollocError(f"{file.label} is encrypted. Save a copy with no password.")
        content, styles = (
            odfdo.Element.from_tag(office_part(parts, name, file)) if name in parts.namelist() else None
            for name in ("content.xml", "styles.xml")
        )
    if content is None or (body := content.get_element("office:body/office:text")) is None:
        raise CollocError(f"{file.label} is not an OpenDocument text. Give it its own extension.")
    text = _Text(
        [style for part in (styles, content) if part is not None for style in part.get_elements("*/style:style")]
    )
    with room_to_nest():
        text.read(body)
    pieces = with_any_turns(text.flow.pieces(), file.label, options)
    return read_extracted(file, pieces, options, documents)


class _Text:
    def __init__(self, styles: list[Any]) -> None:
        self.flow = Flow()
        self._asides: list[Any] = []
        self._looks = {style.name: (style.parent_style, style.get_properties("text") or {}) for style in styles}

    def read(self, body: Any) -> None:
        """Notes come last, so that they do not interrupt a sentence."""
        self._read_inside(body, False, False)
        for aside in self._asides:
            with self.flow.span("note" if aside.tag == "text:note-body" else None):
                self._read_inside(aside, False, False)

    def _read_inside(self, element: Any, is_in_paragraph: bool, is_raised: bool) -> None:
        self.flow.add(one_line(element.text) * is_in_paragraph, is_raised)
        for child in element.children:
            self._read(child, is_in_paragraph, is_raised)
            self.flow.add(one_line(child.tail) * is_in_paragraph, is_raised)

    def _read(self, element: Any, is_in_paragraph: bool, is_raised: bool) -> None:
        tag, style = element.tag, element.get_attribute_string("text:style-name")
        if _is_unread(tag) or "none" in (self._setting(style, "text:display"), element.get_attribute("text:display")):
            return
        if tag in _CHARACTERS:
            self.flow.add(_CHARACTERS[tag])
        elif tag in _ASIDES:
            self._asides.append(element)
            self.flow.keep_apart()
        elif tag in ("text:p", "text:h"):
            with self.flow.span("head" if tag == "text:h" else None):
                self._read_inside(element, True, False)
            self.flow.end_block()
        else:
            height = self._setting(style, "style:text-position")
            is_inline = is_in_paragraph and tag != "text:note" and not tag.startswith("draw:")
            self._read_inside(element, is_inline, bool(_is_raised(height)) if height else is_raised)

    def _setting(self, style: str | None, name: str) -> str:
        """A style's own, or that of one that it is based on."""
        seen = set()
        while style in self._looks and style not in seen:
            seen.add(style)
            style, settings = self._looks[style]
            if name in settings:
                return str(settings[name])
        return ""
