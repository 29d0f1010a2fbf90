"""The spaces between the tokens that XML marks. A file may write them, mark them, or ignore them."""

from collections import Counter
from enum import IntEnum, auto
from functools import lru_cache

from ..writing import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE
from .tei_text import LAYOUT, Token


class Gap(IntEnum):
    """What the file has before a token. Where it has several of these, the last in this list counts."""

    NOTHING = auto()
    LINE_BREAK = auto()
    SPACE = auto()
    # Inside an element, as in the BNC's <w>tea </w>, or in <c> </c>.
    MARKED_SPACE = auto()
    JOIN = auto()
    PARAGRAPH = auto()


def gap_of(white: str, is_marked: bool = False) -> Gap:
    if not white.strip(LAYOUT):
        return Gap.LINE_BREAK if white else Gap.NOTHING
    return Gap.MARKED_SPACE if is_marked else Gap.SPACE


@lru_cache(50_000)
def gaps_around(token: Token) -> tuple[Gap, Gap]:
    if not token.word:
        space = Gap.MARKED_SPACE if token.written or ("type", "s") in token.attributes else Gap.NOTHING
        return space, space
    before, after = (gap_of(end * end.isspace(), True) for end in (token.written[0], token.written[-1]))
    return Gap.JOIN if token.joined in ("left", "both", "overlap") else before, Gap.JOIN if token.joined in (
        "right",
        "both",
    ) else after


def spaces_for(gaps: list[Gap], opens_sentence: list[bool]) -> list[int]:
    """A file's way with spaces shows inside its sentences. Most words have a space before them, where any do."""
    uses = Counter(gap for gap, opens in zip(gaps, opens_sentence, strict=True) if not opens)
    many = uses.total() / 4
    written = uses[Gap.LINE_BREAK] + uses[Gap.SPACE] + uses[Gap.MARKED_SPACE]
    if uses[Gap.MARKED_SPACE] > many:
        nothing = line_break = NO_SPACE
    elif written > many and uses[Gap.NOTHING]:
        nothing, line_break = NO_SPACE, SPACE
    else:
        nothing = line_break = SPACE if uses[Gap.JOIN] else UNKNOWN_SPACE
    within = {Gap.NOTHING: nothing, Gap.LINE_BREAK: line_break, Gap.JOIN: NO_SPACE, Gap.PARAGRAPH: NEW_PARAGRAPH}
    between = within | dict.fromkeys((Gap.NOTHING, Gap.LINE_BREAK), SPACE if nothing != UNKNOWN_SPACE else nothing)
    return [(between if opens else within).get(gap, SPACE) for gap, opens in zip(gaps, opens_sentence, strict=True)]
