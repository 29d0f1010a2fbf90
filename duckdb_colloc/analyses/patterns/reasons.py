"""Says why a query has no hits."""

from dataclasses import replace

from ...errors import CollocError
from ...output.terminal import counted, hint
from ..coding.hits import is_sheet, names_a_file
from ..core.source import Source
from ..core.statement import Values
from ..core.units import WORD
from .absences import absent_value
from .compiler import Compiler, hits_of
from .reading import is_cql, parsed
from .rewrites import rewrites
from .shapes import lengths, parts_of, tokens_in
from .tree import (
    ALWAYS,
    DOCUMENT,
    TARGET,
    Aligned,
    Either,
    Match,
    Meet,
    Nesting,
    Pattern,
    Query,
    Regions,
    Repeat,
    Series,
    Tag,
    Union,
)

# Each costs a search.
_MOST_PARTS = 8
_OF_A_SHEET = "Its lines are discarded, have changed, or lie in another part of the corpus."


def hint_at_no_hits(source: Source, query: str) -> None:
    is_typed = not names_a_file(query)
    reason = _Inquiry(source.in_real_documents(), query).reason() if is_typed else _OF_A_SHEET * is_sheet(query)
    hint(f"{query!r} has no hits. {reason}".strip())


def hint_if_no_hits(source: Source, query: str) -> bool:
    if is_absent := not _has_hits(source, query):
        hint_at_no_hits(source, query)
    return is_absent


def _has_hits(source: Source, query: str) -> bool:
    values = Values()
    hits = (
        hits_of(source, query, values)
        if names_a_file(query)
        else Compiler(source, query, values).sql(parsed(source, query))
    )
    return bool(source.column(f"SELECT 1 FROM ({hits}) LIMIT 1", **values.named_in(hits)))


class _Inquiry:
    def __init__(self, source: Source, text: str) -> None:
        self._source, self._text = source, text
        self._query = parsed(source, text)

    def reason(self) -> str:
        return (
            self._of_sample()
            or absent_value(self._source, self._text, self._query, of_words=False)
            or self._meant()
            or absent_value(self._source, self._text, self._query, of_words=True)
            or self._of_part(self._query)
        )

    def _count(self, query: Query | str, source: Source | None = None) -> int:
        """0 for a text that is refused."""
        source, values = source or self._source, Values()
        try:
            text, tree = (query, parsed(source, query)) if isinstance(query, str) else (self._text, query)
            hits = Compiler(source, text, values).sql(tree)
            return int(source.column(f"SELECT count(*) FROM ({hits})", **values.named_in(hits))[0])
        except CollocError:
            return 0

    def _of_sample(self) -> str:
        sample = self._source.sample
        whole = self._source.with_every_token()
        if sample.skips_repeats and (hits := self._count(self._text, self._source.but(skips_repeats=False))):
            return f"It has {hits:,} in the text that --skip-repeats leaves out."
        if sample.condition != "TRUE" and (hits := self._count(self._text, whole)):
            gaps = " A hit cannot have a token that --where leaves out." * sample.picks_tokens
            return f"The whole corpus has {hits:,}, but this part of it has none.{gaps}"
        if sample.unit != WORD and (hits := self._count(self._text, self._source.but(unit=WORD))):
            return f"It searches the unit {sample.unit.name}. The words as they are written have {hits:,}."
        return ""

    def _meant(self) -> str:
        tried = {self._text}
        for query in rewrites(self._source, self._text):
            if query not in tried and (hits := self._count(query)):
                return f"Did you mean {query} ({counted(hits, 'hit')})?"
            tried.add(query)
        return ""

    def _of_part(self, query: Query) -> str:
        match query:
            case Match():
                return self._of_match(query)
            case Regions():
                return f"No <{query.kind}> has those attributes."
            case Union(choices):
                return self._of_part(choices[0])
            case Nesting() | Meet():
                counts = [self._count(side) for side in (query.hits, query.others)]
                if not all(counts):
                    return self._of_part(query.others if counts[0] else query.hits)
                word = query.relation if isinstance(query, Nesting) else "meet"
                return f"The two sides of `{word}` have {counts[0]:,} and {counts[1]:,}, but they never lie so."
            case Aligned() if hits := self._count(query.hits):
                return f"Without `within {query.language}:` it has {hits:,}."
        return self._of_part(query.hits)

    def _of_match(self, match: Match) -> str:
        if empty := next((bound for bound in match.within if not self._count(bound)), None):
            return self._of_part(empty)
        free = Match(match.pattern, match.constraint, match.scope)
        if free != match and (hits := self._count(free)):
            return f"Without `within` it has {hits:,}."
        if match.constraint != ALWAYS and (hits := self._count(replace(free, constraint=ALWAYS))):
            return f"The pattern has {hits:,}, but none meets the constraint."
        parts = parts_of(match.pattern)
        # A part that names another's label cannot be tried alone.
        labelled = any({*token.labels} - {TARGET} for token in tokens_in(match.pattern))
        for part in parts[:_MOST_PARTS]:
            if isinstance(part, Tag) and not self._count(part.regions):
                return self._of_part(part.regions)
            if lengths(part)[0] and not labelled and not self._count(Match(part)):
                return f"Nothing matches {self._written(part)}."
        crossing = ""
        if is_cql(self._text) and match.scope is None and (hits := self._count(replace(match, scope=DOCUMENT))):
            crossing = (
                f" A hit stays in its sentence: with `within text` there {'is' if hits == 1 else 'are'} {hits:,}."
            )
        return (self._of_order(parts, match.scope) + crossing).strip()

    def _of_order(self, parts: list[Pattern], scope: str | None) -> str:
        reason = ""
        for end in range(1, min(len(parts), _MOST_PARTS)):
            opening = Series(tuple(parts[:end]))
            if lengths(opening)[0] and lengths(parts[end - 1])[0]:
                if not (hits := self._count(Match(opening, scope=scope))):
                    break
                rest = self._written(Series(tuple(parts[end:])))
                reason = f"{self._written(opening)} has {hits:,}, but is never followed by {rest}."
        return reason

    def _written(self, pattern: Pattern) -> str:
        match pattern:
            case Series(parts):
                return " ".join(map(self._written, parts))
            case Either(choices):
                # A simple query's other choices are ways to cut the first.
                return (
                    f"({' | '.join(map(self._written, choices))})" if is_cql(self._text) else self._written(choices[0])
                )
            case Repeat(repeated, least, most):
                once = f"({self._written(repeated)})" if isinstance(repeated, Series) else self._written(repeated)
                return once + f"{{{least},{'' if most is None else most}}}"
        return "*" if pattern.text == "[]" and not is_cql(self._text) else pattern.text
