"""The text in which a query could have hits, which is what its rate is a share of."""

from dataclasses import replace

from ...database.engine import quoted
from ..coding.hits import names_a_file
from ..core.source import Source
from ..core.statement import Values, identifier
from .attributes import Attributes
from .compiler import Compiler
from .reading import parsed
from .shapes import all_of, conjuncts, parts_of, tests_in, tokens_in
from .tree import ALWAYS, Aligned, Comparison, Condition, Expansion, Logic, Match, Meet, Nesting, Query, Regions, Token

_LACKS = "SELECT 1 FROM word_ids GROUP BY doc_id HAVING count({}) = 0 LIMIT 1"


def within_reach(source: Source, query: str, values: Values) -> str | None:
    """A query for the source's tokens that meet what the query asks of the metadata, in the documents that have
    the annotations that it tests. None if that is all of them."""
    if names_a_file(query) or not (match := _match_in(parsed(source, query))):
        return None
    compiler = Compiler(source, query, values)
    attributes = compiler.conditions.attributes
    required = [part.condition for part in parts_of(match.pattern) if isinstance(part, Token)] + [match.constraint]
    of_metadata = [_unlabelled(one) for each in required for one in conjuncts(each) if _is_of_metadata(one, attributes)]
    regions = tuple(one for one in match.within if isinstance(one, Regions) and one.condition != ALWAYS)
    joins = []
    if of_metadata or regions:
        anything = compiler.sql(Match(Token(all_of(of_metadata)), within=regions))
        joins.append(f"SEMI JOIN (\n{anything}\n) ON position = first_position")
    for column in _annotations_tested(match, attributes):
        if source.engine.rows(_LACKS.format(quoted(column))):
            annotated = f"FROM word_ids QUALIFY count({identifier(column)}) OVER (PARTITION BY doc_id) > 0"
            joins.append(f"SEMI JOIN (SELECT position {annotated}) USING (position)")
    return "\n".join([f"FROM {source.name}", *joins]) if joins else None


def _match_in(query: Query) -> Match | None:
    if isinstance(query, Nesting) and query.relation == "within" and not query.is_negated:
        match = _match_in(query.hits)
        return match and replace(match, within=(*match.within, query.others))
    if isinstance(query, Nesting | Meet | Expansion | Aligned):
        return _match_in(query.hits)
    return query if isinstance(query, Match) else None


def _is_of_metadata(condition: Condition, attributes: Attributes) -> bool:
    names = {name.lower() for name in attributes.of_spans} - {name.lower() for name in attributes.annotations}
    names |= {f"{prefix}_{name.lower()}" for name in attributes.of_documents for prefix in ("text", "doc")}
    tests = tests_in(condition)
    return bool(tests) and all(isinstance(one, Comparison) and _last_step(one).lower() in names for one in tests)


def _unlabelled(condition: Condition) -> Condition:
    if isinstance(condition, Logic):
        return Logic(condition.operator, tuple(map(_unlabelled, condition.operands)))
    return replace(condition, attribute=_last_step(condition)) if isinstance(condition, Comparison) else condition


def _annotations_tested(match: Match, attributes: Attributes) -> list[str]:
    """Of those that a whole document has or lacks. Others, such as features, are only on some tokens."""
    tests = [test for token in tokens_in(match.pattern) for test in tests_in(token.condition)]
    named = (_last_step(test) for test in tests if isinstance(test, Comparison))
    columns = {attributes.routes(name, 0)[0].column for name in named if name.lower() != "word"}
    return sorted(columns & {"lemma", "pos", "xpos", "deprel"})


def _last_step(test: Comparison) -> str:
    return test.attribute.split(".")[-1]
