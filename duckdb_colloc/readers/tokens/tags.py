"""The XML-like tags of a vertical file."""

import html
import re
from typing import NamedTuple

_TAG = re.compile(r"""<(/?)([^\W\d][\w:.-]*)((?:\s+[\w:.-]+\s*=.*)?)\s*/?>|<[?!][^\t]*>""")
# CWB writes each attribute as an element of its own: <text_id one>.
_VALUED_TAG = re.compile(r"<([^\W\d][\w:.-]*) ([^\t]*)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")
SENTENCES = {"s", "p", "sentence", "paragraph"}


class Tag(NamedTuple):
    # Empty for a tag that opens and closes nothing, such as <g/> or a comment.
    name: str
    closes: bool
    attributes: dict[str, str]
    size: int
    is_valued: bool = False

    @property
    def kind(self) -> str:
        return self.name.partition("_")[0] if self.is_valued else self.name


def parse_tag(line: str) -> Tag | None:
    if not (found := _TAG.fullmatch(line)):
        if not (found := _VALUED_TAG.fullmatch(line)):
            return None
        return Tag(found[1], False, {found[1].partition("_")[2] or found[1]: unescaped(found[2])}, len(line), True)
    slash, name, text = found.groups()
    if name in SENTENCES and line.endswith("/>"):
        return Tag(name, True, {}, len(line))
    attributes = {key: unescaped(a or b or c) for key, a, b, c in _ATTRIBUTE.findall(text)} if text else {}
    return Tag("" if line.endswith("/>") else name or "", bool(slash), attributes, len(line))


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
