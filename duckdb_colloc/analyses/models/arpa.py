"""Reads an ARPA file: comments, `\\data\\` with each order's count, a section for each order, and `\\end\\`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...errors import CollocError
from ...output.terminal import hint, progress
from ...readers.inputs.decoding import long_line, read_text
from ...readers.inputs.files import File
from ...readers.items import bad_line
from ...readers.limits import LONGEST_TOKEN_LINE
from .backoff import END, START, UNKNOWN, Backoff, BadEntry

_BLOCK_CHARACTERS = 8_000_000
_HIGHEST_ORDER = 8
_UNIT = "# duckdb_colloc unit: "
_NUMBER = r"^(?i:[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|-inf(inity)?)$"
_OTHER_UNKNOWN = "<UNK>"
# What KenLM gives an unknown word where the model has none.
_LOG_P_OF_UNKNOWN = -100


def read_arpa(path: str) -> tuple[Backoff, str | None]:
    """The model, and the unit that its file names."""
    reader = _Reader(File(path, ""))
    try:
        for numbers, lines in _stretches(reader.file):
            progress.show(f"Reading {reader.file.label}, line {numbers[0]:,}")
            if reader.take(numbers, lines):
                return reader.model, reader.unit
    finally:
        progress.clear()
    if not reader.has_started:
        raise CollocError(f"{reader.file.label} is not an ARPA file, as it has no line \\data\\. Name a model.")
    raise reader.broken(reader.last_line, "the file stops before \\end\\")


@dataclass
class _Reader:
    file: File
    unit: str | None = None
    has_started: bool = False
    last_line: int = 0
    counts: list[int] = field(default_factory=list)
    # Of the section that is being read.
    order: int = 0
    entries: int = 0
    parts: list[tuple[Numbers, ...]] = field(default_factory=list)
    # The ids of words as the file writes them, where the model does so otherwise.
    other_spellings: dict[str, int] = field(default_factory=dict)
    model: Backoff = field(default_factory=lambda: Backoff([]))

    def take(self, numbers: Numbers, lines: pa.Array) -> bool:
        """Whether that was the end."""
        first, self.last_line = lines[0].as_py(), int(numbers[-1])
        if not self.has_started:
            self.has_started = first == "\\data\\"
            for line in lines.filter(pc.starts_with(lines, _UNIT)).to_pylist():
                self.unit = line.removeprefix(_UNIT)
        elif first.startswith("\\"):
            self._finish_section()
            self.order, self.entries = self.order + 1, 0
            expected = f"\\{self.order}-grams:" if self.order <= len(self.counts) else "\\end\\"
            if first != expected or not self.counts:
                raise self.broken(numbers[0], f"{first[:40]} is in place of {expected if self.counts else 'ngram 1='}")
            return self.order > len(self.counts)
        elif self.order:
            if (room := self.counts[self.order - 1] - self.entries) < len(lines):
                raise self.broken(
                    numbers[room], f"the {self.order}-grams go on past their count of {self.counts[self.order - 1]:,}"
                )
            self.entries += len(lines)
            self.parts.append(self._entries(numbers, lines))
        else:
            for number, line in zip(numbers, lines[: _HIGHEST_ORDER + 1].to_pylist(), strict=False):
                if not (found := re.fullmatch(rf"ngram\s+{len(self.counts) + 1}\s*=\s*(\d{{1,18}})", line)):
                    raise self.broken(number, f"{line[:40]!r} is in place of ngram {len(self.counts) + 1}=COUNT")
                if len(self.counts) == _HIGHEST_ORDER:
                    raise bad_line(
                        self.file.label,
                        int(number),
                        f"the model is over the limit of order {_HIGHEST_ORDER}. Estimate a lower one.",
                    )
                self.counts.append(int(found[1]))
        return False

    def broken(self, line: int, problem: str) -> CollocError:
        return bad_line(self.file.label, int(line), f"{problem}. Mend the file, or write the model again.")

    def _entries(self, numbers: Numbers, lines: pa.Array) -> tuple[Numbers, ...]:
        split = pc.ascii_split_whitespace(lines)
        fields, starts = split.values, to_numpy(split.offsets)
        starts, spare = starts[:-1], np.diff(starts) - 1 - self.order
        problem = f"a {self.order}-gram is a log probability, as many words, and perhaps a back-off weight"
        self._require(np.isin(spare, (0, 1)), numbers, problem)
        log_p, log_backoff = self._logs(fields.take(to_arrow(starts)), numbers), np.zeros(len(lines))
        self._require(log_p <= 0, numbers, "a log probability is above 0")
        weighted = np.flatnonzero(spare)
        log_backoff[weighted] = self._logs(fields.take(to_arrow(starts[weighted] + 1 + self.order)), numbers[weighted])
        words = fields.take(to_arrow((starts[:, None] + np.arange(1, self.order + 1)).ravel()))
        if self.order == 1:
            known = np.array([self._add_word(word) for word in words.to_pylist()])
        elif (is_new := (known := self.model.ids(words, -1)) < 0).any():
            known = known.copy()
            others = {_OTHER_UNKNOWN: self.model.id_of[UNKNOWN]} | self.other_spellings
            known[is_new] = [others.get(word, -1) for word in words.filter(to_arrow(is_new)).to_pylist()]
        ngrams = known.astype(np.int32).reshape(-1, self.order)
        self._require(ngrams.min(axis=1) >= 0, numbers, "one of its words is not among the 1-grams")
        return numbers, ngrams, log_p, log_backoff

    def _add_word(self, written: str) -> int:
        """Text is looked up in NFC."""
        ids = self.model.id_of
        word = UNKNOWN if written == _OTHER_UNKNOWN else unicodedata.normalize("NFC", written)
        if word != written:
            self.other_spellings[written] = ids.setdefault(word, len(ids))
        return ids.setdefault(word, len(ids))

    def _without_twins(self, ngrams: Numbers) -> Numbers | slice:
        """Of entries that differ only in how a word is spelled, the first counts."""
        if not self.other_spellings:
            return slice(None)
        is_kept = np.isin(ngrams, list(self.other_spellings.values())).sum(axis=1) == 0
        rows = np.flatnonzero(~is_kept)
        is_kept[rows[np.unique(ngrams[rows], axis=0, return_index=True)[1]]] = True
        return np.flatnonzero(is_kept)

    def _logs(self, fields: pa.Array, numbers: Numbers) -> Numbers:
        try:
            logs = to_numpy(fields.cast(pa.float64()))
        except pa.ArrowInvalid:
            logs = np.where(to_numpy(pc.match_substring_regex(fields, _NUMBER)), 0, np.nan)
        self._require(logs < np.inf, numbers, "a probability or a back-off weight is no number")
        return logs

    def _require(self, holds: Numbers, numbers: Numbers, problem: str) -> None:
        if not holds.all():
            raise self.broken(numbers[holds.argmin()], problem)

    def _finish_section(self) -> None:
        if not self.order:
            return
        if self.entries != (stated := self.counts[self.order - 1]):
            raise self.broken(
                self.last_line, f"the {self.order}-grams end after {self.entries:,} entries, and not {stated:,}"
            )
        if self.order == 1:
            self._complete_words()
        nothing = (np.zeros(0, int), np.zeros((0, self.order), np.int32), np.zeros(0), np.zeros(0))
        columns = list(map(np.concatenate, zip(nothing, *self.parts, strict=True)))
        kept = self._without_twins(columns[1])
        numbers, *entries = (column[kept] for column in columns)
        self.parts = []
        try:
            self.model.add_order(*entries)
        except BadEntry as bad:
            raise self.broken(numbers[bad.row], bad.problem) from None

    def _complete_words(self) -> None:
        ids = self.model.id_of
        if missing := [symbol for symbol in (START, END) if symbol not in ids]:
            raise self.broken(self.last_line, f"the 1-grams end without {missing[0]}, which a sentence needs")
        if UNKNOWN not in ids:
            hint(f"{self.file.label} has no <unk>, so an unknown word gets a log10_p of {_LOG_P_OF_UNKNOWN}.")
            entry = (self.last_line, [ids.setdefault(UNKNOWN, len(ids))], _LOG_P_OF_UNKNOWN, 0)
            self.parts.append(tuple(np.array([value]) for value in entry))


def _stretches(file: File) -> Iterator[tuple[Numbers, pa.Array]]:
    """The lines that are not blank, with their numbers. One that starts with a backslash comes alone."""
    for first_line, block in _blocks(file):
        lines = pc.ascii_trim_whitespace(pc.split_pattern(strings([block]), "\n").values)
        filled = np.flatnonzero(to_numpy(pc.binary_length(lines)))
        lines = lines.take(to_arrow(filled))
        headings = np.flatnonzero(to_numpy(pc.starts_with(lines, "\\")))
        cuts = np.unique([0, *headings, *headings + 1, len(lines)])
        for start, end in zip(cuts, cuts[1:], strict=False):
            yield filled[start:end] + first_line, lines[start:end]


def _blocks(file: File) -> Iterator[tuple[int, str]]:
    pieces, size, line = [], 0, 1
    for piece in read_text(file, None):
        pieces.append(piece)
        if (size := size + len(piece)) >= _BLOCK_CHARACTERS:
            block, ending, rest = "".join(pieces).rpartition("\n")
            yield line, block
            pieces, size, line = [rest], len(rest), line + block.count("\n") + len(ending)
            if size > LONGEST_TOKEN_LINE:
                raise long_line(file.label, line, LONGEST_TOKEN_LINE)
    yield line, "".join(pieces)
