"""What readers take and what they yield. The registry imports this, so it imports nothing heavy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ..errors import CollocError

if TYPE_CHECKING:
    import pyarrow as pa

    from ..arrays import Numbers

MOST_DOCUMENTS_PER_BATCH = 50_000
# Two kinds of span. No sentence goes on past an end of either, and one speaker's turn is set apart as a paragraph is.
TURN, SENTENCE = "u", "s"
# The span of one side of a translation unit. Those of a text and its translations have the same number.
UNIT = "tu"
# The model that is a dictionary, and annotates any tokens.
LEMMAS = "lemmas"

Tokenizer = Callable[[str], Iterable[Any]]


@dataclass(frozen=True)
class Options:
    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    columns: tuple[str, ...] = ()
    tokenizer: Tokenizer | None = None
    # For these two, "" says "none" to a file that had one.
    split_on: str | None = None
    # A spaCy pipeline, its name, or LEMMAS.
    annotate: Any = None
    entities: bool = False
    skips_parser: bool = False
    # The pipeline is the corpus's, and nobody asked for it. Input that has its tokens already is then taken as it is.
    is_annotation_inherited: bool = False
    # The file is a DuckDB database, and this is its table to read.
    table: str | None = None
    # A table's rows are records, which this column tells apart.
    id_column: str | None = None
    # Without a page's menus. False also keeps a PDF's running heads.
    main_text: bool | None = None
    # Its code.
    language: str = ""
    # Nobody named the format. It is the one that the file had before, by its extension.
    is_format_assumed: bool = False
    # Its lines correspond to those of other files, or its columns to each other. False says so to a file that had it.
    aligned: bool | None = None
    # What such files are together, if their names do not say.
    parallel_text: str = ""
    # The names or paths of some files, each with an encoding of its own.
    encodings: Mapping[str, str] | None = field(default=None, hash=False)

    def for_file(self, name: str, path: str) -> Options:
        if not (own := self.encodings):
            return self
        return replace(self, encoding=own.get(name) or own.get(path) or self.encoding, encodings=None)

    @property
    def is_verbatim(self) -> bool:
        """--format text takes a text as it stands, with any labels, hyphens and entities."""
        return self.format == "text" and not self.is_format_assumed

    @property
    def pipeline(self) -> Any:
        """What cuts the text itself, and so needs running text."""
        return None if self.annotate == LEMMAS else self.annotate


class Content(Enum):
    """What a file's text, or a table's cells, hold."""

    RUNNING_TEXT = auto()
    TOKENS = auto()
    TAGGED_TOKENS = auto()
    # What TAGGED_TOKENS turn out to be where they are word_TAG.
    UNDERSCORED_TOKENS = auto()
    COUNTS = auto()


@dataclass(frozen=True)
class Header:
    """`is_known` knows a table's header by its names. For a file that may have none, `name_columns` supplies them."""

    is_known: Callable[[list[str]], bool]
    name_columns: Callable[[list[list[str]]], Sequence[str]] | None = None
    # For a table that may hold texts: the column that was chosen for them, or "".
    text_column: str | None = None


@dataclass
class Rows:
    """A chunk of a table."""

    table: pa.Table
    lines: Sequence[int]
    # False where every cell is a string because the format has no types.
    is_typed: bool = True


class Registry(Protocol):
    """Where readers announce documents."""

    def add(self, name: str, metadata: Mapping[str, str] | None = None) -> int: ...

    def add_rows(self, names: list[str], metadata: pa.Table, is_typed: bool) -> range: ...


@dataclass(slots=True)
class Open:
    """Starts a span. Its attributes become the columns KIND_ATTRIBUTE, but `speaker` and `speaker_*` keep their names.

    Spans of one kind may nest, except that a turn ends the turn before it.
    """

    kind: str
    attributes: Mapping[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Close:
    """Ends the innermost open span of its kind, if there is one. A document's end closes all."""

    kind: str


Mark = Open | Close
# With the number of its batch's tokens that come before it, and its doc_id.
PlacedMark = tuple[int, int, Mark]
# A reader of marked-up text yields marks among its strings. A token is in the spans that are open where it starts.
Piece = str | Mark


@dataclass(slots=True)
class Chunk:
    """UTF-8 text of one document, not yet cut into tokens. `lead` is the end of its previous chunk."""

    doc_id: int
    text: bytes
    content: Content
    origin: str
    line: int = 1
    lead: bytes = b""
    # Each with the number of bytes before it.
    marks: Sequence[tuple[int, Mark]] = ()
    # Empty if it is to be identified.
    language: str = ""


class Languages(NamedTuple):
    """Those of some documents. A code is empty where the text did not tell."""

    doc_ids: Sequence[int]
    codes: list[str]
    # Whether they decided how the text was cut.
    were_applied: bool


@dataclass
class Batch:
    """Consecutive tokens. Token i is spellings[indices[i]], and no spelling is listed twice."""

    spellings: pa.Array
    indices: Numbers
    opens_sentence: Numbers
    doc_ids: Numbers
    doc_lengths: Numbers
    # Dictionaries of strings. Only `head` has numbers: distances from the token, until the batch has its positions.
    # The two columns of writing.py are among them.
    annotations: dict[str, pa.Array] = field(default_factory=dict)
    # In order.
    marks: list[PlacedMark] = field(default_factory=list)
    # Only of the documents that came as text.
    languages: list[Languages] = field(default_factory=list)


@dataclass
class Unfinished:
    """A batch with work left that depends on no other batch, and so can go to another core."""

    finish: Callable[[], Batch]


@dataclass
class Counts:
    """Rows for one of the tables that hold imported counts."""

    table_name: str
    rows: pa.Table


Item = Chunk | Batch | Unfinished | Counts


class MissingExtra(CollocError):
    """The fault is not the file's, so --skip-bad-files does not pass over it."""


def missing_extra(origin: str, library: str) -> MissingExtra:
    return MissingExtra(f'{origin} needs {library}. Run `pip install "duckdb-colloc[documents]"`.')


def bad_line(origin: str, line: int, problem: str) -> CollocError:
    return CollocError(f"{origin}, line {line}: {problem}")
