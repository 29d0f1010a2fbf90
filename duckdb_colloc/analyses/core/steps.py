"""Relations that a query names and does not define. Each becomes a CTE at the head of its statement."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

import pyarrow as pa

from ...database.engine import Engine
from ...errors import CollocError
from .statement import as_query, indented, named_in, with_ctes, with_literals

# Gives a query for rows that Python has, or finds in its own way. The query is good until this exits.
Fetch = Callable[[], AbstractContextManager[str]]
_numbers = count(1)


class Step(NamedTuple):
    """`head` is the CTE's name and its AS. `shown` defines its rows, and may need the statement `preamble`."""

    head: str
    shown: str | pa.Table
    fetch: Fetch | None = None
    preamble: str = ""


class Statement(NamedTuple):
    """Each of `steps` may name those before it."""

    steps: dict[str, Step]
    query: str
    parameters: dict[str, Any]

    @contextmanager
    def prepared(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The SQL for this connection, and the parameters that it names."""
        with ExitStack() as stack:
            query = self._defining(lambda step: stack.enter_context(step.fetch()) if step.fetch else str(step.shown))
            yield query, named_in(query, self.parameters)

    @property
    def listed_rows(self) -> int:
        """How many rows of given tables may be spelled out when it is printed."""
        return sum(len(step.shown) for step in self.steps.values() if isinstance(step.shown, pa.Table))

    def printed(self) -> str:
        """For the stock shell."""
        preambles = []

        def shown(step: Step) -> str:
            preambles.append(step.preamble)
            return step.shown if isinstance(step.shown, str) else as_query(step.shown)

        query = indented(with_literals(self._defining(shown), self.parameters).strip())
        return "\n".join(f"{one.rstrip(';')};" for one in dict.fromkeys([*preambles, query]) if one)

    def _defining(self, body_of: Callable[[Step], str]) -> str:
        given = named_in(self.query, self.parameters).values()
        named = _words_of(self.query) | {value for value in given if isinstance(value, str)}
        ctes = {}
        for name, step in reversed(self.steps.items()):
            if name in named:
                ctes[step.head] = body_of(step)
                named |= _words_of(ctes[step.head])
        return with_ctes(dict(reversed(ctes.items())), self.query)


@contextmanager
def lent(engine: Engine, table: pa.Table) -> Iterator[str]:
    """A query for the rows of a table."""
    with engine.lent(name := _fresh_name(), table):
        yield f"FROM {name}"


@contextmanager
def scratch_table(engine: Engine) -> Iterator[str]:
    """A name for a TEMP table, which is dropped if it was made."""
    name = _fresh_name()
    try:
        yield name
    finally:
        # In a failed transaction this is refused, and the rollback drops the table instead.
        with suppress(CollocError):
            engine.rows(f"DROP TABLE IF EXISTS temp.{name}")


def _fresh_name() -> str:
    return f"_colloc_found_{next(_numbers)}"


def _words_of(query: str) -> set[str]:
    """A macro takes a relation by its name in quotes."""
    return set(re.findall(r"(?<![\w$.])\w+\b(?!\()", query))
