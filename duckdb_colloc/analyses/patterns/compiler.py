"""Writes the SQL for the hits of a query."""

import re

from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values, with_clause
from . import simple
from .anchor import Anchor, anchor_of
from .automaton import LONGEST_HIT, Step, lengths, steps_of
from .conditions import Conditions
from .tree import ANY_TOKEN, Condition, Pattern, conditions_in

LONGEST_QUERY = 2000
MOST_CONDITIONS = 30
# Past this many tokens around an anchor, it is cheaper to take its whole sentence.
_WIDEST_REACH = 12
_TOKENS_TO_ESTIMATE_FROM = 20_000
_PLACE = "doc_id, sentence_id, position"


def hits_of(source: Source, query: str, values: Values) -> str:
    """A query for doc_id, sentence_id, first_position and last_position, with the source's idea of a document."""
    pattern = _parsed(source, query)
    # A sample on ids is whole documents, so it has no gaps.
    on_ids = source.sample.has_ids
    steps = steps_of(pattern, leaps=on_ids)
    conditions = Conditions(source, query, values)
    # Those that no shortest match reaches must be valid too.
    written = {condition: conditions.sql(condition, on_ids) for condition in conditions_in(pattern)}
    tests = {step.condition: written[step.condition] for step in steps}
    if len(set(tests.values())) > MOST_CONDITIONS:
        raise CollocError(f"A query may test {MOST_CONDITIONS} different tokens. Join words with | inside the quotes.")
    searched = source.but(unit="word", spread=None).sample.query() if on_ids else source.sample.query_of_tokens()
    table = "word_ids" if searched == "FROM word_ids" else "searched"
    ctes = {"searched AS NOT MATERIALIZED": searched} if table == "searched" else {}
    if all(step.is_final for step in steps):
        hits = "SELECT doc_id, sentence_id, position AS first_position, position AS last_position\n"
        hits += f"FROM {table}\nWHERE {' OR '.join(dict.fromkeys(tests.values()))}"
    else:
        on_rows = {condition: conditions.sql(condition) for condition in tests}
        anchor = anchor_of(pattern, _estimated_frequencies(source, on_rows, values))
        numbers = {test: number for number, test in enumerate(dict.fromkeys(tests.values()), 1)}
        anchored = {tests[condition] for condition in anchor.conditions} if anchor else set()
        ctes |= _marks(table, numbers, anchor, anchored)
        ctes["steps (state, next_state, mark, nearest, farthest, is_final) AS"] = _listed(steps, tests, numbers)
        hits = f"FROM _matches('marks', 'steps', {LONGEST_HIT})"
    if source.sample.has_own_documents:
        ctes["found AS"], hits = hits, "FROM _in_documents_of('found', $source)"
    return with_clause(ctes) + hits


def _parsed(source: Source, query: str) -> Pattern:
    if not isinstance(query, str) or not query.strip():
        raise CollocError("""A query is text, such as decid* or [lemma="make"] []{0,3} "decision".""")
    if len(query) > LONGEST_QUERY:
        raise CollocError(f"A query may have {LONGEST_QUERY:,} characters, and this has {len(query):,}. Shorten it.")
    if re.search("[\0\ud800-\udfff]", query):
        raise CollocError("The query has a NUL, or a byte that is not UTF-8. Type it again.")
    if query.lstrip()[0] in '["(':
        from . import cql

        pattern = cql.parse(query)
    else:
        pattern = simple.parse(query, source)
    if not lengths(pattern)[1]:
        raise CollocError("This query matches nothing but the empty string. Ask for a token at least.")
    if lengths(pattern)[0] > LONGEST_HIT:
        raise CollocError(f"A hit may be {LONGEST_HIT} tokens long, and this query needs more. Shorten it.")
    return pattern


def _estimated_frequencies(source: Source, tests: dict[Condition, str], values: Values) -> dict[Condition, int]:
    counts = ", ".join(f"count(*) FILTER (WHERE {test})" for test in tests.values())
    opening = f"WITH _tokens AS MATERIALIZED (FROM _tokens LIMIT {_TOKENS_TO_ESTIMATE_FROM})"
    query = f"{opening} SELECT {counts} FROM ({source.but(condition='TRUE', spread=None).sample.query_of_words()})"
    [row] = source.engine.rows(query, **values.named_in(query))
    return {condition: count + (condition is ANY_TOKEN) for condition, count in zip(tests, row, strict=True)}


def _marks(table: str, numbers: dict[str, int], anchor: Anchor | None, anchored: set[str]) -> dict[str, str]:
    def marked(tests: list[str], narrowing: str = "") -> list[str]:
        return [f"SELECT {_PLACE}, {numbers[test]} AS mark FROM {table} WHERE {test}{narrowing}" for test in tests]

    rare, others = [test for test in numbers if test in anchored], [test for test in numbers if test not in anchored]
    if not (anchor and others):
        return {"marks AS MATERIALIZED": "\nUNION ALL\n".join(marked(list(numbers)))}
    near = f"position IN (SELECT unnest(range(position - {anchor.before}, position + {anchor.after + 1})) FROM anchors)"
    if anchor.before + anchor.after > _WIDEST_REACH:
        near = "sentence_id IN (SELECT sentence_id FROM anchors)"
    return {
        "anchors AS MATERIALIZED": "\nUNION ALL\n".join(marked(rare)),
        "marks AS MATERIALIZED": "\nUNION ALL\n".join(["FROM anchors", *marked(others, f"\n    AND {near}")]),
    }


def _listed(steps: list[Step], tests: dict[Condition, str], numbers: dict[str, int]) -> str:
    rows = ((*step[:2], numbers[tests[step.condition]], *step[3:]) for step in steps)
    return "VALUES " + ", ".join(map(str, rows))
