"""Knows a table of tokens by its columns, and holds them compactly."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_numpy
from ...errors import CollocError
from ...text.coded import SPACES, Coded
from .. import limits
from ..items import Rows, bad_line
from .counts import COUNT_NAMES
from .token_spacing import spacing_cells

MISSING = ("", "_", "NA")
UNITS = ("document", "paragraph", "sentence")
# What programs call each column, best first, in lower case and with _ between words.
_NAMES = {
    "word": ("word", "token", "form", "text"),
    "document": ("doc_id", "document_id", "docid", "document", "doc", "text_id"),
    "paragraph": ("paragraph_id",),
    "sentence": ("sentence_id", "sent_id", "sid", "sentence_number", "sentence", "sent"),
    "position": ("position", "token_id", "tid"),
    "head": ("head", "head_token_id", "head_id", "tid_source"),
    "lemma": ("lemma",),
    "pos": ("pos", "upos", "tag"),
    "xpos": ("xpos", "tag"),
    "feats": ("feats", "morph"),
    "deprel": ("deprel", "dep_rel", "dep", "relation"),
}
# They repeat the text or number the rows.
_DROPPED = {"sentence", "text", "token_with_ws", "term_id", "start", "end", "source_file", "column1"}
_NUMBER = r"^[0-9]{1,15}(\.0*)?$"
_RANGE_OR_EMPTY_NODE = r"^[0-9]+(-[0-9]+|\.[1-9][0-9]*)$"


class Roles(dict[str, str]):
    """For each part that a column can play, the column that does."""

    ANNOTATIONS = ("lemma", "pos", "xpos", "feats", "deprel")

    @classmethod
    def among(cls, names: Iterable[str]) -> "Roles":
        free, roles = {_plain(name): name for name in names}, cls()
        for role, candidates in _NAMES.items():
            if name := next((name for name in candidates if name in free), None):
                roles[role] = free.pop(name)
        if "position" not in roles and {"head", "sentence"} <= roles.keys() and "id" in free:
            roles["position"] = free["id"]
        return roles


def is_token_header(names: list[str]) -> bool:
    roles = Roles.among(names)
    if "word" not in roles or ("sentence" not in roles and set(map(_plain, names)) & {*COUNT_NAMES, "n"}):
        return False
    is_annotated = bool(roles.keys() & {"lemma", "pos", "head", "deprel"})
    # A column `text` mostly holds sentences or documents, and `sentence` an example of a word.
    if "text" in map(_plain, names):
        signs = is_annotated + ("position" in roles) + (_plain(roles["word"]) == "text")
        return "sentence" in roles and signs > 1
    has_sentence_ids = _plain(roles.get("sentence", "sentence")) != "sentence"
    return has_sentence_ids or "document" in roles or ("sentence" in roles and (is_annotated or "position" in roles))


def token_roles(rows: Rows, text_column: str | None) -> Roles | None:
    """None unless the table has a token to a row."""
    roles = Roles.among(rows.table.column_names)
    if not is_token_header(rows.table.column_names) or (text_column or roles["word"]).lower() != roles["word"].lower():
        return None
    words = rows.table[roles["word"]]
    if pa.types.is_nested(words.type):
        return None
    spaced = _are_spaced(words)
    units = [_as_text(rows.table[roles[role]]).to_pylist() for role in UNITS if role in roles]
    share_units = len(set(zip(*units, strict=True))) < len(spaced)
    return roles if share_units and 2 * spaced.sum() < len(spaced) else None


def lacks_only_ids(rows: Rows) -> bool:
    """Whether each row is one annotated word, though nothing says which text it is in."""
    roles = Roles.among(rows.table.column_names)
    if "word" not in roles or "sentence" in roles or not roles.keys() & {"lemma", "pos", "deprel"}:
        return False
    words = rows.table[roles["word"]]
    return len(words) > 1 and not pa.types.is_nested(words.type) and not _are_spaced(words).any()


def _are_spaced(words: pa.ChunkedArray) -> Numbers:
    return to_numpy(pc.match_substring_regex(_as_text(words), r"\S\s+\S"))


class HeldColumns:
    """By their roles, or else by their own names. Multiword ranges and empty nodes are left out."""

    def __init__(self, chunks: Iterable[Rows], roles: Roles, origin: str) -> None:
        role_of = {column: role for role, column in roles.items()}
        texts: dict[str, dict[int, pa.Array]] = defaultdict(dict)
        numbers: dict[str, list[Numbers]] = defaultdict(list)
        lines, size = [], 0
        for place, rows in enumerate(chunks):
            if (size := size + len(rows.lines)) > limits.MOST_TOKEN_ROWS:
                limit = f"{limits.MOST_TOKEN_ROWS:,} rows"
                raise CollocError(f"{origin} is over the limit of {limit} for a table of tokens. Split it by document.")
            given = {name: _as_text(rows.table[name]) for name in rows.table.column_names if _is_kept(name, role_of)}
            columns = dict.fromkeys(roles, _blanks(len(rows.lines)))
            columns |= {role_of.get(name) or _own_name(name): cells for name, cells in given.items()}
            by_plain_name = {_plain(name): rows.table[name] for name in rows.table.column_names}
            columns |= spacing_cells(by_plain_name, columns["word"], columns.get("position"))
            own_lines = np.array(rows.lines)
            if "position" in columns and not pc.all(pc.ascii_is_decimal(columns["position"])).as_py():
                is_word = pc.invert(pc.match_substring_regex(columns["position"], _RANGE_OR_EMPTY_NODE))
                columns = {name: cells.filter(is_word) for name, cells in columns.items()}
                own_lines = own_lines[to_numpy(is_word)]
            lines.append(own_lines)
            for name, cells in columns.items():
                if name in ("position", "head"):
                    numbers[name].append(_numbers(cells, roles[name], name == "head", own_lines, origin))
                else:
                    texts[name][place] = cells.dictionary_encode()
            if len(texts) > limits.MOST_COLUMNS:
                raise limits.many_columns(origin)
        self.lines: Numbers = np.concatenate(lines)
        self.numbers = {name: np.concatenate(parts) for name, parts in numbers.items()}
        self.texts = {name: _joined(parts, list(map(len, lines))) for name, parts in texts.items()}
        for role in roles.keys() & {"document", "sentence"}:
            if (is_blank := self.texts[role].equals("")).any():
                raise bad_line(origin, self.lines[is_blank.argmax()], f"{roles[role]!r} is empty. Fill it in.")

    def reorder(self, order: Numbers) -> None:
        self.lines = self.lines[order]
        self.numbers = {name: values[order] for name, values in self.numbers.items()}
        self.texts = {name: Coded(values.spellings, values.indices[order]) for name, values in self.texts.items()}


def _plain(name: str) -> str:
    return re.sub(r"\W+|(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")


def _is_kept(name: str, role_of: dict[str, str]) -> bool:
    return name in role_of or _plain(name) not in _DROPPED


def _blanks(length: int) -> pa.Array:
    return pa.repeat(strings([""])[0], length)


def _own_name(name: str) -> str:
    plain = _plain(name) or "unnamed"
    return f"meta_{plain}" if plain in _NAMES else plain


def _as_text(column: pa.ChunkedArray) -> pa.Array:
    try:
        cells = column.cast(pa.large_string()).combine_chunks()
    except pa.ArrowException:
        cells = strings("" if value is None else str(value) for value in column.to_pylist())
    return pc.utf8_trim(pc.coalesce(cells, strings([""])[0]), SPACES)


def _numbers(cells: pa.Array, column: str, may_lack: bool, lines: Numbers, origin: str) -> Numbers:
    if pc.all(pc.ascii_is_decimal(cells)).as_py():
        return to_numpy(cells.cast(pa.float64()))
    is_number = pc.match_substring_regex(cells, _NUMBER)
    is_bad = ~to_numpy(is_number) & ~(to_numpy(pc.is_in(cells, strings([*MISSING, "-1"]))) & may_lack)
    if is_bad.any():
        cell = cells[int(is_bad.argmax())].as_py()
        problem = f"{cell[:20]!r} in {column!r} is not a token's number. Mend it, or rename the column."
        raise bad_line(origin, lines[is_bad.argmax()], problem)
    return to_numpy(pc.if_else(is_number, cells, strings(["nan"])[0]).cast(pa.float64()))


def _joined(parts: dict[int, pa.Array], lengths: list[int]) -> Coded:
    """JSON may lack a column in some chunks."""
    whole = [parts.get(place) or _blanks(length).dictionary_encode() for place, length in enumerate(lengths)]
    joined = pa.chunked_array(whole).unify_dictionaries().combine_chunks()
    return Coded(joined.dictionary, to_numpy(joined.indices))
