"""Tells the two query languages apart."""

import re

from ...errors import CollocError
from ..core.source import Source
from . import simple
from .tree import Aligned, Match, Query, fault

LONGEST_QUERY = 2000
# 'tis, @home and </s> are words, so what follows such a sign decides.
_CQL = re.compile(
    r"""\s*(
        (\(\s*)*["\[] | (\(\s*)+((meet|union)\s+[("'\[] | <[/\w] | '[^']*' | (@\d?:?|\w+:){1,2}["'\[])
        | MU\s*\( | <\w+(\s|/?>|!?=) | </\w+>\s*["(\[<] | (@\d?:?|\w+:){1,2}(["\[]|'.*')
        | '\w.*'\s*$ | '[^'\s]+'(%[a-z]|[?*+|{]\S*\s|\s*["\[]|\s+(['(<@|]|within\b|expand\b|::|\w+:["'\[]))
    )""",
    re.VERBOSE | re.DOTALL,
)
_STRINGS = r"""(?s)"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"""
_WITHIN_LANGUAGE = re.compile(
    r"(?P<before>!\s*|\bnot\s+)?\bwithin\s*(?P<after>!\s*)?\b(?P<language>[A-Za-z]{2,}(-\w+)?)\s*:(?!:)"
)


def is_cql(query: str) -> bool:
    return bool(_CQL.match(query))


def has_target(query: str) -> bool:
    return "@" in re.sub(_STRINGS, "", query) if is_cql(query) else bool(simple.TARGET_MARK.search(query))


def parsed(source: Source, query: str) -> Query:
    if not isinstance(query, str) or not query.strip():
        raise CollocError("""A query is text, such as decid* or [lemma="make"] []{0,3} "decision".""")
    if len(query) > LONGEST_QUERY:
        raise CollocError(f"A query may have {LONGEST_QUERY:,} characters, and this has {len(query):,}. Shorten it.")
    if re.search("[\0\ud800-\udfff]", query):
        raise CollocError("The query has a NUL, or a byte that is not UTF-8. Type it again.")
    if other_side := _other_side(query):
        if not (query[: other_side.start()].strip() and (rest := query[other_side.end() :]).strip()):
            raise fault(query, other_side.start(), f"`within {other_side['language']}:` needs a query on each side.")
        # The spaces keep each character's number, for the messages.
        others = parsed(source, " " * other_side.end() + rest if is_cql(rest) else rest.strip())
        is_negated = bool(other_side["before"]) != bool(other_side["after"])
        return Aligned(parsed(source, query[: other_side.start()].rstrip()), other_side["language"], others, is_negated)
    if not is_cql(query):
        return Match(simple.parse(query, source))
    from . import cql

    return cql.parse(query)


def _other_side(query: str) -> re.Match[str] | None:
    """The last `within de:`. Before a token, `de:` may also be a label, but then something refers to it."""
    if "within" not in query:
        return None
    from ...text.languages import code_of

    bare = re.sub(_STRINGS, lambda string: "_" * len(string[0]), query) if is_cql(query) else query
    for found in reversed(list(_WITHIN_LANGUAGE.finditer(bare))):
        if code_of(found["language"]) and not re.search(rf"\b{found['language']}\.", bare):
            if bare.count("(", 0, found.start()) > bare.count(")", 0, found.start()):
                raise fault(query, found.start(), f"`within {found['language']}:` cannot stand inside brackets.")
            return found
    return None
