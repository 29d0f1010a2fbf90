"""Reads a simple query: words with wildcards, a|b, (a|b c), {lemma}, word_TAG, gaps and a slot, in any case."""

import re
import unicodedata
from itertools import pairwise

from ...text.languages import ELIDED
from ..core.hints import in_known_words
from ..core.source import Source
from .tree import (
    ALWAYS,
    ANY_TOKEN,
    TARGET,
    Comparison,
    Condition,
    Either,
    Logic,
    Pattern,
    Series,
    Token,
    fault,
    repeated,
)
from .vocabulary import spaced_words

# The attribute of a tag in a simple query, which may be from either tag set.
EITHER_TAG = "pos or xpos"

# The @ of a slot. @home is a word, and @* by itself finds all such words.
TARGET_MARK = re.compile(r"(?<!\S)(?!\A@\*\s*\Z)@(?::(?=[^\s)|])|(?=\{|\*(?![^\s_)])))")

_MOST_SYLLABLES = 8
_DEEPEST = 10
_SLOT = re.compile(r"\S+")
_BRACKETING = re.compile(r"\\.|\{[^{}]*\}|[(|)]")
_GAP = re.compile(r"\*(\{(?:[0-9]+(?:,[0-9]*)?|,[0-9]+)\})")
_NOT_SIMPLE = {
    r"""\[\s*[\w.]+\s*!?=\s*["']|\[\]""": 'In CQL every word has quotation marks, as in "strong" [pos="NOUN"].',
    r"(?<!\\)\[\w*,[\w,]*\]": "A simple query has alternatives as whole words: good|great.",
    r"(?<!\S)\+(?!\S)": r"In a simple query * is any one token. For a plus sign, write \+.",
    r"(?<!\S)(<<|>>)\w+(<<|>>)": "A simple query has no proximity operator. For a gap, write good *{0,3} food.",
    r"(?<!\\)\{\w+/[A-Z]+\}": "A lemma with a tag is written {make}_V*.",
}
# Where treebanks and spaCy cut a word that ingest keeps whole.
_JOINTS = re.compile(r"(?i)(-)|(?<=\w)(?=n['’]t$|['’](?:s|d|m|ll|re|ve)$)|(?<=^[cdjlmnst]['’])(?=\w)")
# A dictionary cuts a script without spaces by the context, so every likely way is tried.
_MOST_CUTS = 32
_CHOICE = re.compile(r"(?:\\.?|\{[^{}]*\}|[^|\\])+")
_HAS_SIGNS = re.compile(r"[\\*?{_]").search
_TAGGED = re.compile(r"(?P<word>(?:\\.|[^\\])*)_(?P<tag>(?:\\.|[^\\_}])+)")


def parse(query: str, source: Source) -> Pattern:
    for sign, advice in _NOT_SIMPLE.items():
        if found := re.search(sign, query):
            raise fault(query, found.start(), advice)
    return _sequence(query, 0, len(query), _brackets(query), source)


def _brackets(query: str) -> dict[int, list[int]]:
    """For the place of each bracket that opens alternatives, those of its bars and its end. Others are punctuation."""
    opened, found = list[list[int]](), dict[int, list[int]]()
    for sign in _BRACKETING.finditer(query):
        if sign[0] == "(":
            opened.append([sign.start()])
        elif sign[0] == "|" and opened:
            opened[-1].append(sign.start())
        elif sign[0] == ")" and opened:
            start, *bars = opened.pop()
            if bars and (query[:start][-1:] + query[sign.end() :][:1]).strip(" \t\n(|)"):
                raise fault(query, start, "Brackets hold whole words, with a space outside: a (good|very nice) day.")
            found |= {start: [*bars, sign.start()]} if bars else {}
        if len(opened) > _DEEPEST:
            raise fault(query, sign.start(), f"Brackets may be {_DEEPEST} deep.")
    if unclosed := [places[0] for places in opened if len(places) > 1]:
        raise fault(query, unclosed[0], r"This bracket is never closed. For the sign, write \(.")
    return found


def _sequence(query: str, start: int, end: int, brackets: dict[int, list[int]], source: Source) -> Series:
    parts = list[Pattern]()
    for opening in sorted(brackets):
        if start <= opening < end:
            parts += _words(query, start, opening, source)
            edges = pairwise([opening, *brackets[opening]])
            parts.append(Either(tuple(_sequence(query, left + 1, right, brackets, source) for left, right in edges)))
            start = brackets[opening][-1] + 1
    if not (parts := parts + _words(query, start, end, source)):
        raise fault(query, start, "Each alternative needs a word. For a gap, write *{0,1}.")
    return Series(tuple(parts))


def _words(query: str, first: int, last: int, source: Source) -> list[Pattern]:
    slots = list(_SLOT.finditer(query, first, last))
    words = [slot[0].lower() for slot in slots]
    # A treebank may have Hà Nội as one token.
    spaced = spaced_words(source, _joined(words)) if len(slots) > 1 else set()
    parts, start = list[Pattern](), 0
    while start < len(slots):
        ends = range(start + 2, min(start + _MOST_SYLLABLES, len(slots)) + 1)
        end = max((end for end in ends if _joined(words[start:end]) in spaced), default=start + 1)
        apart = tuple(_slot(query, slot, source) for slot in slots[start:end])
        text = _joined(words[start:end])
        as_one = Token(Comparison("word", re.escape(text), "c", slots[start].start()), text=text)
        parts.append(Either((as_one, Series(apart))) if len(apart) > 1 else apart[0])
        start = end
    return parts


def _joined(words: list[str]) -> str:
    return unicodedata.normalize("NFC", " ".join(words))


def _slot(query: str, slot: re.Match[str], source: Source) -> Pattern:
    if (mark := TARGET_MARK.match(query, slot.start())) and (rest := _SLOT.match(query, mark.end(), slot.end())):
        marked = _slot(query, rest, source)
        if not isinstance(whole := marked.choices[0] if isinstance(marked, Either) else marked, Token):
            raise fault(query, slot.start(), "An @ marks one token, and not a gap.")
        return Token(whole.condition, (TARGET,), slot[0])
    if gap := _GAP.fullmatch(slot[0]):
        return repeated(ANY_TOKEN, gap[1], query, slot.start() + 1)
    choices = list(_CHOICE.finditer(query, *slot.span()))
    if "|".join(choice[0] for choice in choices) != slot[0]:
        raise fault(query, slot.start(), r"A | needs a word on each side, with no space. For the sign, write \|.")
    conditions = tuple(_choice(query, choice[0], choice.start()) for choice in choices)
    runs = [choice[0] for choice in choices if not (_is_plain(choice[0]) or _HAS_SIGNS(choice[0]))]
    # One statement cuts them all, as its pattern takes long to compile.
    split = (
        dict(source.engine.rows("SELECT run, split_tokens(run) FROM unnest($runs) AS _(run)", runs=runs))
        if runs
        else {}
    )
    in_pieces = [
        Series(tuple(Token(_choice(query, piece, choice.start()), text=piece) for piece in cut))
        for choice in choices
        for cut in _cuts(choice[0], split.get(choice[0], []), source)
        if len(cut) > 1
    ]
    token = Token(conditions[0] if len(conditions) == 1 else Logic("OR", conditions), text=slot[0])
    return Either((token, *in_pieces)) if in_pieces else token


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isalpha()


def _cuts(text: str, tokens: list[str], source: Source) -> list[tuple[str, ...]]:
    """The ways in which a corpus may have cut `tea,`, 绿茶, don't or well-bred, of which ingest makes `tokens`."""
    if _is_plain(text):
        return [("can", "not")] if text.lower() == "cannot" and "deprel" in source.annotations() else []
    if _HAS_SIGNS(text):
        before_stop = re.fullmatch(r"(.*[^\\*]\*?)([,.;:!])", text)
        elided = re.fullmatch(r"(\w+['’])(?!\*$)(.+)", text)
        elided = elided if elided and ELIDED.keys() & source.languages() else None
        return [found.groups() for found in (before_stop, elided) if found]
    finer = tuple(piece for word in tokens for piece in _JOINTS.split(word) if piece)
    cuts = [tuple(tokens), finer]
    if re.search("['’ʼ-]", text) and (languages := ELIDED.keys() & source.languages()):
        from ...text.strings import paragraphs_of

        cuts += [tuple(paragraphs_of(text, language)[0]) for language in sorted(languages)]
    if not text.isascii() and source.engine.value("SELECT _is_unspaced($text)", text=text):
        cuts += in_known_words(source.as_stored().with_every_token(), "".join(tokens), _MOST_CUTS)
    return list(dict.fromkeys(cuts))


def _choice(query: str, text: str, place: int) -> Condition:
    if not (tagged := _TAGGED.fullmatch(text)):
        return _word(query, text, place)
    tag = Comparison(EITHER_TAG, _expression(tagged["tag"]), "c", place + tagged.start("tag"))
    return tag if tagged["word"] in ("", "*") else Logic("AND", (_word(query, tagged["word"], place), tag))


def _word(query: str, text: str, place: int) -> Condition:
    if lemma := re.fullmatch(r"\{([^{}]+)\}", text):
        return Comparison("lemma", "|".join(map(_expression, lemma[1].split("|"))), "c", place)
    if len(text) > 1 and re.search(r"[{}]", re.sub(r"\\.", "", text)):
        raise fault(
            query, place, r"A lemma is one word in braces, as {make}, and a gap is *{0,3}. For a brace, write \{."
        )
    return ALWAYS if text == "*" else Comparison("word", _expression(text), "c", place)


def _expression(text: str) -> str:
    wildcards = {"*": ".*", "?": "." if text.strip("?") else r"\?"}
    return "".join(wildcards.get(piece) or re.escape(piece[-1]) for piece in re.findall(r"\\?.", text))
