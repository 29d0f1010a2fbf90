"""Cuts a document's text into passages of bounded size, never inside a token."""

import re
from collections.abc import Iterable, Iterator

from .items import Content, Passage
from .limits import LONGEST_TOKEN, long_token

PASSAGE_CHARACTERS = 4_000_000
_LEAD_CHARACTERS = 200
# Both match reversed text. Raw text may also be cut between two Han characters.
_AT_SPACE = re.compile(r"\s(?=\S)")
_AT_SPACE_OR_HAN = re.compile(r"\s(?=\S)|[\u4e00-\u9fff](?=[\u4e00-\u9fff])")


def passages(pieces: Iterable[str], doc_id: int, content: Content, origin: str, line: int = 1) -> Iterator[Passage]:
    pending: list[str] = []
    size, lead = 0, ""
    for piece in pieces:
        pending.append(piece)
        size += len(piece)
        if size < PASSAGE_CHARACTERS:
            continue
        text = "".join(pending)
        cut = _last_cut(text, content)
        rest = text[cut:]
        if len(rest.strip()) > LONGEST_TOKEN:
            raise long_token(origin, line + text.count("\n", 0, len(text.rstrip())))
        if cut:
            yield Passage(doc_id, text[:cut], content, origin, line, lead)
            lead = (lead + text[max(cut - _LEAD_CHARACTERS, 0) : cut])[-_LEAD_CHARACTERS:]
        # Of a long run of white space, only a blank line matters.
        spaces = rest[: len(rest) - len(rest.lstrip())]
        rest = (" " if spaces else "") + "\n" * min(spaces.count("\n"), 2) + rest.lstrip()
        line += text.count("\n") - rest.count("\n")
        pending, size = [rest], len(rest)
    yield Passage(doc_id, "".join(pending), content, origin, line, lead)


def in_pieces(text: str) -> Iterator[str]:
    """A string as `read_text` would give it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    step = PASSAGE_CHARACTERS // 8 + 1
    return (text[start : start + step] for start in range(0, len(text), step))


def _last_cut(text: str, content: Content) -> int:
    pattern = _AT_SPACE_OR_HAN if content is Content.RUNNING_TEXT else _AT_SPACE
    found = pattern.search(text[:-1000:-1]) or pattern.search(text[::-1])
    return len(text) - found.end() if found else 0
