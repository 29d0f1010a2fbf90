"""The hits of a pattern of fixed length: its tokens, joined at their distances."""

from functools import partial

from ..core.statement import with_clause
from .automaton import MOST_STATES, too_many_tokens
from .conditions import unqualified
from .plan import FIRST, LAST, Plan
from .tree import ALWAYS, ANY_TOKEN, TARGET, Regions, Tag, Token

# DuckDB takes long to order more joins than this.
_MOST_JOINS = 10


def chain(plan: Plan, leaves: list[Token | Tag]) -> str | None:
    """None if it would take too many joins, or a tag lies beyond the pattern's own tokens."""
    tokens = [leaf for leaf in leaves if isinstance(leaf, Token)]
    if sum(token != ANY_TOKEN for token in tokens) > MOST_STATES:
        raise too_many_tokens()
    # Where there are no gaps, what lies between two tokens of one sentence is in it too.
    joined = [n for n, token in enumerate(tokens) if token != ANY_TOKEN or plan.has_gaps or n in (0, len(tokens) - 1)]
    edges = _edges(plan, leaves)
    if len(joined) > _MOST_JOINS or any(not 0 <= n < len(tokens) for _, ends in edges for n in ends.values()):
        return None
    ctes = {f"token_{n + 1} AS": plan.rows(tokens[n]) for n in joined}
    if not edges:
        return with_clause(ctes) + _joins(plan, tokens, joined)
    ctes["found AS"] = _joins(plan, tokens, joined)
    tests = []
    for regions, ends in edges:
        sentences = "SELECT sentence_id FROM " + ("found" if plan.scope == "sentence_id" else "searched")
        places = ", ".join(f"first_position + {n}" for n in ends.values())
        chosen = plan.structures.sql(regions, sentences)
        tests.append(f"({places}) IN (SELECT {', '.join(ends)} FROM (\n{chosen}\n))")
    return with_clause(ctes) + f"FROM found\nWHERE {' AND '.join(tests)}"


def _joins(plan: Plan, tokens: list[Token], joined: list[int]) -> str:
    place_of = {FIRST: 0, LAST: len(tokens) - 1}
    tests = []

    def naming(own: int, label: str | None, column: str) -> str:
        place = own if label is None else place_of.get(label)
        return "NULL" if place is None else f"token_{place + 1}.{unqualified(None, column)}"

    for n in joined:
        place_of |= dict.fromkeys(tokens[n].labels, n)
        if (condition := plan.relative_test(tokens[n])) != ALWAYS:
            tests.append(plan.sql(condition, partial(naming, n)))
    if plan.match.constraint != ALWAYS:
        tests.append(plan.sql(plan.match.constraint, partial(naming, len(tokens) - 1)))
    if len(tokens) > plan.match.longest:
        tests.append("FALSE")
    # Each is joined to the rarest, so that no two common ones meet.
    hub = min(joined, key=lambda n: plan.shares[tokens[n]]) if len(joined) > 2 else 0
    joins = [
        f"INNER JOIN token_{n + 1} ON token_{n + 1}.position = token_{hub + 1}.position {'+' if n > hub else '-'} "
        f"{abs(n - hub)} AND token_{n + 1}.{plan.scope} = token_{hub + 1}.{plan.scope}"
        for n in joined
        if n != hub
    ]
    columns = "token_1.doc_id, token_1.sentence_id, token_1.position AS first_position,\n"
    columns += f"    token_1.position + {len(tokens) - 1} AS last_position"
    columns += f", {naming(0, TARGET, 'position')}::BIGINT AS target_position" * plan.has_target
    where = [f"WHERE {' AND '.join(tests)}"] * bool(tests)
    return "\n".join([f"SELECT {columns}", f"FROM token_{hub + 1}", *joins, *where])


def _edges(plan: Plan, leaves: list[Token | Tag]) -> list[tuple[Regions, dict[str, int]]]:
    """Which of the tokens are the first_position and last_position of regions. Two tags of a kind are one region's."""
    edges: list[tuple[Regions, dict[str, int]]] = []
    is_open: dict[str, dict[str, int]] = {}
    passed = 0
    for leaf in leaves:
        if isinstance(leaf, Token):
            passed += 1
        elif not leaf.closes:
            is_open[plan.structures.kind_of(leaf.regions)] = ends = {"first_position": passed}
            edges.append((leaf.regions, ends))
        elif ends := is_open.pop(plan.structures.kind_of(leaf.regions), {}):
            ends["last_position"] = passed - 1
        else:
            edges.append((leaf.regions, {"last_position": passed - 1}))
    return edges
