"""Quicker ways to the rows of a subquery. The SQL that a user is shown has the plain way, which stands by itself."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import count
from typing import Any

from ...database.engine import Engine
from ...errors import CollocError

# Makes a query for the same rows, which is good until it exits. It may name only parameters that the plain one does.
Shortcut = Callable[[], AbstractContextManager[str]]
_numbers = count(1)


class Shortcuts:
    def __init__(self) -> None:
        self._known: dict[str, tuple[dict[str, Any], Shortcut]] = {}

    def __contains__(self, subquery: str) -> bool:
        return subquery in self._known

    def offer(self, subquery: str, parameters: dict[str, Any], shortcut: Shortcut) -> None:
        self._known[subquery] = _named_in(subquery, parameters), shortcut

    @contextmanager
    def taken(self, query: str, parameters: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The query with every shortcut that applies, and the parameters that it still needs."""
        plain = query
        with ExitStack() as stack:
            # One subquery may hold another.
            for subquery in sorted(self._known, key=len, reverse=True):
                its_parameters, shortcut = self._known[subquery]
                if subquery in query and its_parameters == _named_in(subquery, parameters):
                    query = query.replace(subquery, stack.enter_context(shortcut()))
            spared = _named_in(plain, parameters).keys() - _named_in(query, parameters).keys()
            yield query, {name: value for name, value in parameters.items() if name not in spared}


def fresh_name() -> str:
    return f"_colloc_found_{next(_numbers)}"


@contextmanager
def scratch_table(engine: Engine) -> Iterator[str]:
    """A name for a TEMP table, which is dropped if it was made."""
    name = fresh_name()
    try:
        yield name
    finally:
        # In a failed transaction this is refused, and the rollback drops the table instead.
        with suppress(CollocError):
            engine.rows(f"DROP TABLE IF EXISTS temp.{name}")


def _named_in(query: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {name: parameters[name] for name in re.findall(r"\$(\w+)", query) if name in parameters}
