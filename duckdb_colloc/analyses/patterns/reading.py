"""Tells the two query languages apart."""

import re

from ...errors import CollocError
from ..core.source import Source
from . import simple
from .tree import Match, Query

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


def is_cql(query: str) -> bool:
    return bool(_CQL.match(query))


def has_target(query: str) -> bool:
    return is_cql(query) and "@" in re.sub(r"""(?s)"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", "", query)


def parsed(source: Source, query: str) -> Query:
    if not isinstance(query, str) or not query.strip():
        raise CollocError("""A query is text, such as decid* or [lemma="make"] []{0,3} "decision".""")
    if len(query) > LONGEST_QUERY:
        raise CollocError(f"A query may have {LONGEST_QUERY:,} characters, and this has {len(query):,}. Shorten it.")
    if re.search("[\0\ud800-\udfff]", query):
        raise CollocError("The query has a NUL, or a byte that is not UTF-8. Type it again.")
    if not is_cql(query):
        return Match(simple.parse(query, source))
    from . import cql

    return cql.parse(query)
