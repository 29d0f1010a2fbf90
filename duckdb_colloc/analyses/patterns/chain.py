"""The hits of a pattern of fixed length: its tokens, joined at their distances."""

from functools import partial

from ...database.engine import quoted
from ..core.statement import with_clause
from .automaton import MOST_STATES, too_many_tokens
from .conditions import unqualified
from .plan import FIRST, HIT, LAST, Plan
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
    if len(tokens) == 1 and not (edges or plan.has_target or _constraints(plan, tokens, joined, {})[0]):
        return (
            f"SELECT doc_id, sentence_id, position AS first_position, position AS last_position\n{plan.rows(tokens[0])}"
        )
    ctes = {f"token_{n + 1} AS": plan.rows(tokens[n]) for n in joined}
    # What the constraints read of each token.
    carried: dict[str, str] = {}
    tests, target = _constraints(plan, tokens, joined, carried)
    columns = ", ".join([HIT, *["target_position"] * plan.has_target])
    carried = ({"target_position": target} if plan.has_target else {}) | carried
    # The rarest comes last.
    order = sorted(joined, key=lambda n: -plan.shares[tokens[n]]) if len(joined) > 1 else joined
    carried |= {"rarest": f"token_{order[-1] + 1}.position"} if tests else {}
    joins = _joins(plan, len(tokens), order, carried)
    if not (tests or edges):
        return with_clause(ctes) + joins
    ctes["found AS"] = joins
    if tests:
        # DuckDB would take a test on just two tokens for a way to join them, and try every pair.
        tests = [f"CASE WHEN rarest > 0 THEN {' AND '.join(tests)} END"]
    for regions, ends in edges:
        places = ", ".join(f"first_position + {n}" for n in ends.values())
        tests.append(f"({places}) IN (SELECT {', '.join(ends)} FROM (\n{plan.structures.sql(regions)}\n))")
    return with_clause(ctes) + f"SELECT {columns} FROM found\nWHERE {' AND '.join(tests)}"


def _constraints(plan: Plan, tokens: list[Token], joined: list[int], carried: dict[str, str]) -> tuple[list[str], str]:
    """The tests that name labels, and the target's position."""
    place_of = {FIRST: 0, LAST: len(tokens) - 1}
    tests = ["FALSE"] * (len(tokens) > plan.match.longest)

    def naming(own: int, label: str | None, column: str) -> str:
        if (place := own if label is None else place_of.get(label)) is None:
            return "NULL"
        carried[name := quoted(f"{column}_{place + 1}")] = f"token_{place + 1}.{unqualified(None, column)}"
        return name

    for n in joined:
        place_of |= dict.fromkeys(tokens[n].labels, n)
        if (condition := plan.relative_test(tokens[n])) != ALWAYS:
            tests.append(plan.sql(condition, partial(naming, n)))
    if plan.match.constraint != ALWAYS:
        tests.append(plan.sql(plan.match.constraint, partial(naming, len(tokens) - 1)))
    return tests, f"token_{place_of[TARGET] + 1}.position" if TARGET in place_of else "NULL::BIGINT"


def _joins(plan: Plan, length: int, order: list[int], carried: dict[str, str]) -> str:
    # Each is tied to the last, so that DuckDB holds that one and seeks only its neighbours. It would not seek them by
    # position if the sentences were compared with =.
    *others, hub = order
    ties = [
        f"token_{n + 1}.position = token_{hub + 1}.position {'+' if n > hub else '-'} {abs(n - hub)} "
        f"AND token_{n + 1}.{plan.scope} - token_{hub + 1}.{plan.scope} = 0"
        for n in others
    ]
    columns = "token_1.doc_id, token_1.sentence_id, token_1.position AS first_position,\n"
    columns += f"    token_1.position + {length - 1} AS last_position"
    columns += "".join(f", {value} AS {name}" for name, value in carried.items())
    tables = ", ".join(f"token_{n + 1}" for n in order)
    return f"SELECT {columns}\nFROM {tables}" + ("\nWHERE " + "\n    AND ".join(ties)) * bool(ties)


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
