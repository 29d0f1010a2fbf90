"""CWB vertical files: a token to a line, with XML-like tags on lines of their own.

Python looks at each tag, and the tokens between the tags are handled as arrays.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_numpy
from ...errors import CollocError
from ...text.coded import SPACES, Coded
from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import Item, Options, Registry, bad_line
from ..tokens.element_columns import element_columns
from ..tokens.elements import RESERVED_NAMES, Elements, Stretch
from ..tokens.lines import Lines, blocks_of_lines
from ..tokens.sentences import Sentences, TokenLines
from ..tokens.tags import Tag, parse_tag, unescaped
from ..writing import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE, spacing_column

_MAY_START_MARKUP = np.isin(np.arange(256), [character.encode()[0] for character in f"<{SPACES}"])
_SKIPPED = "-"
_GLUE = r"^<g\s*/>$"


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    reader = _Reader(file, _checked(options.columns), documents)
    return map(reader.batch, blocks_of_lines(read_text(file, options.encoding), file.label))


class _Reader:
    def __init__(self, file: File, columns: tuple[str, ...], documents: Registry) -> None:
        self._origin, self._given_columns, self._columns = file.label, columns, columns or ("word",)
        self._elements = Elements(file, columns, documents)
        self._sentences = Sentences(file.label)
        # The line on which a comment began that has not ended.
        self._open_comment = 0
        self._has_glue = self._ends_in_glue = False

    def batch(self, lines: Lines) -> Item:
        rows, glue_rows, markup_rows, tags = _tokens_and_markup(lines, self._in_long_comments(lines))
        stop = self._first_misshapen(lines, rows)
        words = self._column(lines, rows[rows < stop], "word")
        # The lines above a bad one are read first, in case they have a fault too.
        if (is_empty := words.equals("")).any():
            stop = rows[is_empty.argmax()]
            words = self._column(lines, rows[rows < stop], "word")
        rows = rows[rows < stop]
        stretches, lengths = self._stretches(rows, markup_rows[markup_rows < stop], tags, lines.first_number)
        if is_finished := lines.is_last and stop == len(lines):
            self._elements.finish()

        opens_sentence = np.zeros(len(rows), dtype=bool)
        starts = np.cumsum(lengths) - lengths
        opens_sentence[starts] = [stretch.opens_sentence for stretch in stretches]
        spaces = self._spaces(rows, glue_rows)
        spaces[starts[np.array([stretch.opens_paragraph for stretch in stretches], dtype=bool)]] = NEW_PARAGRAPH
        tokens = TokenLines(
            numbers=rows + lines.first_number,
            opens_sentence=opens_sentence,
            doc_ids=np.repeat(np.array([stretch.doc_id for stretch in stretches], dtype=np.int64), lengths),
            words=words,
            heads=self._column(lines, rows, "head") if "head" in self._columns else None,
            ends_sentence=is_finished or self._elements.is_between_sentences,
        )
        batch = self._sentences.batch(
            tokens,
            lambda: self._annotations(lines, rows) | element_columns(stretches, lengths) | spacing_column(spaces),
            self._elements.spans.end_block(),
        )
        if stop < len(lines):
            raise bad_line(self._origin, lines.first_number + stop, self._problem(lines.text(stop)))
        return batch

    def _spaces(self, rows: Numbers, glue_rows: Numbers) -> Numbers:
        """A file without <g/> does not say where its spaces are."""
        self._has_glue |= len(glue_rows) > 0
        spaces = np.full(len(rows) + 1, SPACE if self._has_glue else UNKNOWN_SPACE, dtype=np.uint8)
        spaces[[0] * self._ends_in_glue] = spaces[rows.searchsorted(glue_rows)] = NO_SPACE
        self._ends_in_glue = bool(spaces[-1] == NO_SPACE)
        return spaces[:-1]

    def _in_long_comments(self, lines: Lines) -> Numbers:
        """For each line, whether it is part of a comment of several lines."""
        is_inside = np.zeros(len(lines), dtype=bool)
        rows = np.flatnonzero(_MAY_START_MARKUP.take(lines.first_bytes))
        starts = rows[to_numpy(pc.match_substring_regex(lines.texts(rows), r"^\s*<!--[^\t]*$"))].tolist()
        if not starts and not self._open_comment:
            return is_inside
        ends = np.flatnonzero(to_numpy(pc.match_substring(lines.texts(np.arange(len(lines))), "-->")))
        done = 0
        for start in [0] * bool(self._open_comment) + starts:
            if start >= done:
                place = np.searchsorted(ends, start)
                done = ends[place] + 1 if place < len(ends) else len(lines)
                is_inside[start:done] = True
                self._open_comment = 0 if place < len(ends) else self._open_comment or lines.first_number + start
        if self._open_comment and lines.is_last:
            raise bad_line(self._origin, self._open_comment, "the comment never ends. Close it with -->.")
        return is_inside

    def _column(self, lines: Lines, rows: Numbers, name: str) -> Coded:
        return _cleaned(lines.field(rows, self._columns.index(name)))

    def _annotations(self, lines: Lines, rows: Numbers) -> dict[str, pa.Array]:
        names = (name for name in self._columns if name not in ("word", _SKIPPED))
        return {name: self._column(lines, rows, name).composed().to_arrow() for name in names}

    def _first_misshapen(self, lines: Lines, rows: Numbers) -> int:
        """The first token line with too few columns or too many, or else the end of the block."""
        width, widths = len(self._columns), lines.widths.take(rows)
        is_bad = widths != width
        surplus = _cleaned(lines.field(rows[widths > width], width, to_the_end=True))
        is_bad[widths > width] = ~surplus.equals("")
        return int(rows[is_bad.argmax()]) if is_bad.any() else len(lines)

    def _stretches(
        self, rows: Numbers, markup_rows: Numbers, tags: list[Tag | None], first_number: int
    ) -> tuple[list[Stretch], Numbers]:
        elements, stretches, ends = self._elements, [], [0]
        tokens_before, numbers = np.searchsorted(rows, markup_rows).tolist(), (markup_rows + first_number).tolist()
        for end, number, tag in zip(tokens_before, numbers, tags, strict=False):
            if end > ends[-1]:
                stretches.append(elements.take_tokens(end - ends[-1]))
                ends.append(end)
            if tag is None:
                elements.take_blank_line()
            else:
                elements.take_tag(tag, number)
        if len(rows) > ends[-1]:
            stretches.append(elements.take_tokens(len(rows) - ends[-1]))
            ends.append(len(rows))
        return stretches, np.diff(ends)

    def _problem(self, line: str) -> str:
        fields = line.split("\t")
        while len(fields) > len(self._columns) and not unescaped(fields[-1]).strip():
            fields.pop()
        if len(fields) == len(self._columns):
            return "the word is empty. Fill it in, or remove the line."
        named = f"--columns names {len(self._columns)}" if self._given_columns else "they have no names"
        return f"there are {len(fields)} columns, and {named}. Name each, for example --columns word,pos,lemma."


def _tokens_and_markup(lines: Lines, is_comment: Numbers) -> tuple[Numbers, Numbers, Numbers, list[Tag | None]]:
    """The rows of tokens, of <g/>, and of blank lines and tags that open or close something; and those tags."""
    rows = np.flatnonzero(_MAY_START_MARKUP.take(lines.first_bytes) & ~is_comment)
    texts = pc.utf8_trim(lines.texts(rows), SPACES)
    is_likely = pc.match_substring_regex(texts, "^(<|$)")
    rows, likely = rows[to_numpy(is_likely)], Coded.of(texts.filter(is_likely))
    tags = [parse_tag(text) for text in likely.spellings.to_pylist()]
    is_blank = likely.equals("")
    is_token = ~is_comment
    is_token[rows] = ~is_blank & np.array([tag is None for tag in tags], dtype=bool).take(likely.indices)
    matters = is_blank | np.array([bool(tag and tag.name) for tag in tags], dtype=bool).take(likely.indices)
    is_glue = to_numpy(pc.match_substring_regex(likely.spellings, _GLUE)).take(likely.indices)
    own_tags = [tags[index] for index in likely.indices[matters].tolist()]
    return np.flatnonzero(is_token), rows[is_glue], rows[matters], own_tags


def _cleaned(field: Coded) -> Coded:
    return field.changed(range(ord("&"), ord("&") + 1), unescaped).stripped()


def _checked(columns: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in columns)
    kept = [name for name in names if name != _SKIPPED]
    if names and ("word" not in kept or "" in kept or len(set(kept)) < len(kept) or set(kept) & set(RESERVED_NAMES)):
        raise CollocError(f"--columns must name word, no column twice, and none of {', '.join(RESERVED_NAMES)}.")
    return names
