"""The matches of any pattern: paths that follow its automaton from one marked token to the next."""

from collections.abc import Iterable
from functools import partial

from ...errors import CollocError
from .automaton import START, steps_of
from .conditions import unqualified
from .marks import Marks
from .plan import FIRST, LAST, Plan
from .tree import ALWAYS, TARGET, Tag, Token

# A path is a match so far. It goes on to the marks that its state's steps allow, which are joined by blocks of
# positions, as that needs neither a row for each distance nor short sentences.
_PATHS = """WITH RECURSIVE paths AS (
SELECT token.doc_id, token.sentence_id, token.position AS first_position, token.ends_at AS last_position,
    next_state AS state, {starting}
FROM marks AS token
INNER JOIN steps AS way USING (mark)
WHERE {may_start}
UNION
SELECT way.doc_id, way.sentence_id, way.first_position, token.ends_at, next_state, {going_on}
FROM (
SELECT *, unnest(range((last_position + nearest) >> {bits}, ((last_position + farthest) >> {bits}) + 1)) AS block
FROM (SELECT * EXCLUDE (is_match) FROM paths WHERE NOT is_match)
INNER JOIN steps USING (state)
) AS way
INNER JOIN marks AS token
    ON way.block = token.ends_at >> {bits} AND way.mark = token.mark AND way.{scope} = token.{scope}
WHERE {may_go_on}
)
SELECT doc_id, sentence_id, first_position, last_position, {target} AS target_position FROM paths WHERE is_match"""
_LONGEST_BLOCK = 6


class Walk:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.steps = steps_of(plan.pattern, leaps=not plan.has_gaps, goes_on=plan.match.constraint != ALWAYS)
        if any(step.state == START and isinstance(step.leaf, Tag) and step.leaf.closes for step in self.steps):
            raise CollocError("This query language does not have a closing tag at a query's start. Put [] before it.")
        self._leaves = {step.next_state: step.leaf for step in self.steps}
        wanted = [(label, column) for label, columns in plan.wanted.items() if label for column in columns]
        kept = dict.fromkeys([*wanted, *[(TARGET, "position")] * plan.has_target])
        # What a path remembers of the tokens that have labels.
        self._kept = {key: f"kept_{number}" for number, key in enumerate(kept, 1)}

    def ctes(self) -> dict[str, str]:
        marks = Marks(self._plan, self._leaves.values())
        rows = ((*step[:2], marks.number_of(step.leaf), *step[3:]) for step in self.steps)
        steps = {
            "steps (state, next_state, mark, nearest, farthest, is_final) AS": "VALUES " + ", ".join(map(str, rows))
        }
        return marks.ctes() | steps | {"matches AS": self._paths()}

    def _paths(self) -> str:
        widest = max(step.farthest - step.nearest for step in self.steps)
        near = "token.ends_at - way.last_position BETWEEN nearest AND farthest"
        short = f"token.ends_at - way.first_position < {self._plan.match.longest}"
        return _PATHS.format(
            starting=",\n    ".join(self._columns(is_start=True)),
            going_on=",\n    ".join(self._columns(is_start=False)),
            may_start="\n    AND ".join([f"way.state = {START}", *self._guards(is_start=True)]),
            may_go_on="\n    AND ".join([near, short, *self._guards(is_start=False), *self._strict_regions()]),
            bits=min(widest.bit_length(), _LONGEST_BLOCK),
            scope=self._plan.scope,
            target=self._kept.get((TARGET, "position"), "NULL::BIGINT"),
        )

    def _columns(self, is_start: bool) -> Iterable[str]:
        is_whole = ["is_final", f"token.ends_at >= {'token.position' if is_start else 'way.first_position'}"]
        if self._plan.match.constraint != ALWAYS:
            is_whole.append(f"({self._plan.sql(self._plan.match.constraint, partial(self._named, is_start))}) IS TRUE")
        yield f"{' AND '.join(is_whole)} AS is_match"
        for (label, column), name in self._kept.items():
            yield f"{self._named(is_start, label, column)} AS {name}"
        for name, (opening, closing) in self._pairs().items():
            earlier = "NULL" if is_start else f"way.{name}"
            yield f"CASE WHEN {_in(opening)} THEN region_ends WHEN NOT {_in(closing)} THEN {earlier} END AS {name}"

    def _named(self, is_start: bool, label: str | None, column: str) -> str:
        """The column of the token that has a label, once the step has been taken."""
        here = f"token.{unqualified(None, column)}"
        if label in (None, LAST) or (label == FIRST and is_start):
            return here
        earlier = "NULL" if is_start else f"way.{self._kept[str(label), column]}"
        states = [state for state, leaf in self._leaves.items() if isinstance(leaf, Token) and label in leaf.labels]
        return f"if({_in(states)}, {here}, {earlier})"

    def _guards(self, is_start: bool) -> Iterable[str]:
        for token in dict.fromkeys(leaf for leaf in self._leaves.values() if isinstance(leaf, Token)):
            if (test := self._plan.relative_test(token)) != ALWAYS:
                states = [state for state, leaf in self._leaves.items() if leaf == token]
                yield f"(NOT {_in(states)} OR {self._plan.sql(test, partial(self._named, is_start))})"

    def _strict_regions(self) -> Iterable[str]:
        """As in CQP, a closing tag is that of the region that the path opened."""
        for name, (_, closing) in self._pairs().items():
            ends = f"way.{name}"
            yield f"({ends} IS NULL OR if({_in(closing)}, token.position = {ends}, token.position <= {ends}))"

    def _pairs(self) -> dict[str, tuple[list[int], list[int]]]:
        """For each kind of region that is both opened and closed, the states that do so."""
        kinds: dict[str, tuple[list[int], list[int]]] = {}
        for state, leaf in self._leaves.items():
            if isinstance(leaf, Tag):
                kinds.setdefault(self._plan.structures.kind_of(leaf.regions), ([], []))[leaf.closes].append(state)
        pairs = [
            (opening, closing)
            for opening, closing in kinds.values()
            if opening and closing and opening[0] < closing[-1]
        ]
        return {f"open_until_{number}": pair for number, pair in enumerate(pairs, 1)}


def _in(states: list[int]) -> str:
    return f"next_state IN ({', '.join(map(str, states))})" if states else "FALSE"
