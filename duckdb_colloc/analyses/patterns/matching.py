"""Chooses how the hits of a pattern are found."""

from collections import defaultdict
from functools import partial

from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values, with_clause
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
    ctes, matches = (walk.ctes() if walk else {"matches AS": str(joins)}), "matches"
    for number, regions in enumerate(bounds, 1):
        ctes[f"bounds_{number} AS"] = regions
        ctes[f"inside_{number} AS"] = nesting(matches, "within", f"bounds_{number}")
        matches = f"inside_{number}"
    columns = HIT + ", target_position" * plan.has_target
    ending = f"FROM {matches}" if joins else f"SELECT {columns} FROM _standard_matches('{matches}')"
    whole, of_piece = (
        with_clause({f"{name} AS NOT MATERIALIZED": part.format(rows) for name, rows in plan.tables().items()} | ctes)
        + ending
        for part in ("{}", f"FROM ({{}}) WHERE {IN_PIECE}")
    )
    if not (joins and most == 1):
        # A join holds the rarer of its sides.
        length = piece_length(source.engine, _paths_per_token(plan, walk.steps) if walk else min(plan.shares.values()))
        if length < plan.size[0]:
            source.shortcuts.offer(whole, values, partial(in_pieces, source, of_piece, values, length, plan.size[0]))
    return whole


def nesting(hits: str, relation: str, others: str, is_negated: bool = False) -> str:
    """The rows of one CTE that are `within` a row of another, or `containing` one."""
    side, pair = ("inner", (hits, others)) if relation == "within" else ("outer", (others, hits))
    return (
        f"FROM {hits} {'ANTI' if is_negated else 'SEMI'} JOIN _nested('{pair[0]}', '{pair[1]}')\n"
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
