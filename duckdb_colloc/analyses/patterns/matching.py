"""Chooses how the hits of a pattern are found."""

from collections import defaultdict
from functools import partial

from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values, with_clause, with_ctes, with_literals
from .automaton import START, Step
from .chain import chain
from .pieces import IN_PIECE, in_pieces, piece_length
from .plan import HIT, Plan
from .shapes import fixed_leaves, lengths
from .tree import LONGEST_HIT, Token
from .walk import Walk


def matching(plan: Plan, source: Source, values: Values, bounds: list[str]) -> str:
    """A hit lies inside a row of each of the queries in `bounds`."""
    fewest, most = lengths(plan.match.pattern)
    if not most:
        raise CollocError("This query matches nothing but the empty string. Ask for a token at least.")
    if fewest > LONGEST_HIT:
        raise CollocError(f"A hit may be {LONGEST_HIT} tokens long, and this query needs more. Shorten it.")
    leaves = fixed_leaves(plan.pattern)
    joins = leaves and chain(plan, leaves)
    walk = None if joins else Walk(plan)
    regions = {f"bounds_{number} AS": query for number, query in enumerate(bounds, 1)}
    found = _hits(plan, walk.ctes() if walk else {"matches AS": str(joins)}, len(bounds), is_chain=bool(joins))
    whole = with_ctes(regions, found) if walk or bounds else str(joins)
    if joins and most == 1:
        return whole
    # A join holds the rarer of its sides.
    length = piece_length(source.engine, _paths_per_token(plan, walk.steps) if walk else min(plan.shares.values()))
    if length >= plan.size[0]:
        return whole
    piece = {f"{name} AS NOT MATERIALIZED": f"FROM {name} WHERE {IN_PIECE}" for name in plan.tables()}
    fetch = partial(in_pieces, source, with_ctes(regions | piece, found), values, length, plan.size[0])
    return "FROM " + source.step("matched", with_literals(whole, values), fetch)


def _hits(plan: Plan, ctes: dict[str, str], bounds: int, is_chain: bool) -> str:
    """Of the CTE `matches`, those that lie within each of `bounds_1` and so on."""
    matches = "matches"
    for number in range(1, bounds + 1):
        ctes[f"inside_{number} AS"] = nesting(matches, "within", f"bounds_{number}")
        matches = f"inside_{number}"
    columns = HIT + ", target_position" * plan.has_target
    return with_clause(ctes) + (
        f"FROM {matches}" if is_chain else f"SELECT {columns} FROM standard_matches('{matches}')"
    )


def nesting(hits: str, relation: str, others: str, is_negated: bool = False) -> str:
    """The rows of one CTE that are `within` a row of another, or `containing` one."""
    side, pair = ("inner", (hits, others)) if relation == "within" else ("outer", (others, hits))
    return (
        f"FROM {hits} {'ANTI' if is_negated else 'SEMI'} JOIN nested_hits('{pair[0]}', '{pair[1]}')\n"
        f"    ON first_position = {side}_first AND last_position = {side}_last"
    )


def _paths_per_token(plan: Plan, steps: list[Step]) -> float:
    """Roughly, with the marks that they step on."""
    tokens, sentences = plan.size
    reach = min(lengths(plan.pattern)[1], plan.match.longest)
    reach = min(reach, 2 * tokens // sentences) if plan.scope == "sentence_id" else reach
    shares = {
        step.leaf: plan.shares.get(step.leaf, 1) if isinstance(step.leaf, Token) else sentences / tokens
        for step in steps
    }
    paths = defaultdict(float, {START: 1.0})
    for step in steps:
        share = shares[step.leaf]
        if step.next_state <= step.state:
            paths[step.state] *= min(1 / max(1 - share, 1e-9), reach)
        else:
            paths[step.next_state] += paths[step.state] * share * min(step.farthest - step.nearest + 1, reach)
    # Without labels, the paths from one start that reach the same token in the same state are one.
    most = reach**2 if plan.wanted or plan.has_target else reach
    return sum(shares.values()) + sum(min(number, most) for state, number in paths.items() if state != START)
