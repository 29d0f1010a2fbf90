"""The tokens that a walk may step on, each with the number of the test or tag that it passes."""

from collections.abc import Iterable

from .conditions import unqualified
from .plan import Plan
from .tree import Tag, Token

# Past this many tokens around an anchor, it is cheaper to take its whole sentence.
_WIDEST_REACH = 12
# Nothing is gained by looking near an anchor that is commoner than this.
_COMMONEST_ANCHOR = 0.5


class Marks:
    """A mark `ends_at` its token. An opening tag ends before its token, and knows where its region ends."""

    def __init__(self, plan: Plan, leaves: Iterable[Token | Tag]) -> None:
        self._plan = plan
        self._leaves = {self._key(leaf): leaf for leaf in leaves}
        self._numbers = {key: number for number, key in enumerate(self._leaves, 1)}

    def number_of(self, leaf: Token | Tag) -> int:
        return self._numbers[self._key(leaf)]

    def ctes(self) -> dict[str, str]:
        anchor = self._plan.anchor
        anchored = {self._key(token) for token in anchor.tokens} if anchor else set()
        rare = [leaf for key, leaf in self._leaves.items() if key in anchored]
        others = [leaf for key, leaf in self._leaves.items() if key not in anchored]
        if not (anchor and others and anchor.share < _COMMONEST_ANCHOR):
            return {"marks AS MATERIALIZED": self._marked(rare + others, "TRUE")}
        reach = f"unnest(range(position - {anchor.before + 1}, position + {anchor.after + 2}))"
        near = f"position IN (SELECT {reach} FROM anchors)"
        if anchor.before + anchor.after > _WIDEST_REACH:
            near = f"{self._plan.scope} IN (SELECT {self._plan.scope} FROM anchors)"
        return {
            "anchors AS MATERIALIZED": self._marked(rare, "TRUE"),
            "marks AS MATERIALIZED": "FROM anchors\nUNION ALL\n" + self._marked(others, near),
        }

    def _key(self, leaf: Token | Tag) -> str | Tag:
        return self._plan.own_test(leaf) if isinstance(leaf, Token) else leaf

    def _marked(self, leaves: list[Token | Tag], near: str) -> str:
        columns = ", ".join(unqualified(None, column) for column in self._plan.columns)
        has_tags = any(isinstance(leaf, Tag) for leaf in self._leaves.values())
        queries = []
        for leaf in leaves:
            opening = f"SELECT {columns}, {self.number_of(leaf)} AS mark"
            if isinstance(leaf, Token):
                ends = ", NULL::BIGINT AS region_ends" * has_tags
                queries.append(f"{opening}, position AS ends_at{ends}\n{self._plan.rows(leaf, near)}")
                continue
            regions = self._plan.structures.sql(leaf.regions)
            edge = "last_position" if leaf.closes else "first_position"
            queries.append(
                f"{opening}, position{' - 1' * (not leaf.closes)} AS ends_at, region_ends\n"
                f"FROM {self._plan.searched} JOIN (\n"
                f"SELECT {edge} AS position, last_position AS region_ends FROM (\n{regions}\n)\n) USING (position)"
                + f" WHERE {near}"
                * (near != "TRUE")
            )
        return "\nUNION ALL\n".join(queries)
