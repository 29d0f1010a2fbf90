"""What readers take and what they yield."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import pyarrow as pa

from ..arrays import Numbers
from ..errors import CollocError

LONGEST_TOKEN = 100_000
MOST_DOCUMENTS_PER_BATCH = 50_000

Tokenizer = Callable[[str], Iterable[Any]]


@dataclass(frozen=True)
class Options:
    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    columns: tuple[str, ...] = ()
    tokenizer: Tokenizer | None = None


class Registry(Protocol):
    """Where readers announce documents."""

    def add(self, name: str, metadata: Mapping[str, str] | None = None) -> int: ...

    def add_rows(self, names: list[str], metadata: pa.Table, is_typed: bool) -> range: ...


@dataclass
class Passage:
    """Text of one document, not yet cut into tokens. `lead` is the end of its previous passage."""

    doc_id: int
    text: str
    style: str
    origin: str
    line: int = 1
    lead: str = ""


@dataclass
class Batch:
    """Consecutive tokens. Token i is spellings[indices[i]], and no spelling is listed twice."""

    spellings: pa.Array
    indices: Numbers
    opens_sentence: Numbers
    doc_ids: Numbers
    doc_lengths: Numbers
    # `head` is a distance from the token until the batch has its positions.
    annotations: dict[str, pa.Array] = field(default_factory=dict)


@dataclass
class Counts:
    """Rows for one of the tables that hold imported counts."""

    table_name: str
    rows: pa.Table


Item = Passage | Batch | Counts


def bad_line(origin: str, line: int, problem: str) -> CollocError:
    return CollocError(f"{origin}, line {line}: {problem}")


def long_token(origin: str, line: int) -> CollocError:
    return bad_line(origin, line, f"a token is over the limit of {LONGEST_TOKEN:,} characters. Is this text?")
