"""Reads a dictionary: named categories of words, wildcards and phrases."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ...arrays import strings
from ...errors import CollocError
from ...output.terminal import counted, hint
from ...readers.formats import format_of, table_rows
from ...readers.inputs.decoding import read_small_text
from ...readers.inputs.files import File
from ...readers.items import Options, Rows, bad_line
from ...readers.tables.rows import arrow_rows, is_arrow
from ..core.source import Source
from ..core.statement import with_literals
from ..core.steps import lent
from ..core.work import Work

if TYPE_CHECKING:
    import yaml

# An entry's line, its category, and the entry.
Entries = Iterator[tuple[int, Any, Any]]
_COLUMNS = ("category", "entry")
_DIC_CATEGORY = re.compile(r"([0-9]+)\s+(\S.*)")
_DIC_ENTRY = re.compile(r"([^\t]+)\t(.*)|(.*?\S)((?: +[0-9]+)+)")
# LIWC tests a word's neighbours: in its entry, as in (i) like, or in a category, as in <of>131/125 and (02 134)125.
_DIC_ENTRY_RULE = re.compile(r"\([\w*' ]+\)")
_DIC_CATEGORY_RULE = re.compile(r"(?<=\s)(?:<\w+>|\([0-9 ]+\))[0-9]+(?:/[0-9]+)?")


class Categories:
    """A dictionary, saved or from a file, a table or a mapping of names to lists. It remembers what it matched."""

    def __init__(self, source: Source, given: Any) -> None:
        self.entries = read_dictionary(given, source.part._work)
        self._matches: dict[str, pa.Table] = {}

    def relation(self, source: Source) -> str:
        """A name under which the source's queries may read its category and entry."""
        names = [name for name, entries in self.entries.items() for _ in entries]
        entries = [entry for entries in self.entries.values() for entry in entries]
        query = "SELECT unnest($names) AS category, unnest($entries) AS entry"
        fetch = partial(lent, source.engine, pa.table({"category": strings(names), "entry": strings(entries)}))
        return source.step("entries", with_literals(query, {"names": names, "entries": entries}), fetch)

    def hits(self, source: Source) -> str:
        """A query for them, each with its category as `item`."""
        arguments = f"'{self.relation(source)}', '{source.name}'"
        matching = f"FROM dictionary_matches({arguments})"

        def fetch() -> AbstractContextManager[str]:
            if source.name not in self._matches:
                self._matches[source.name] = source.table(matching)
            return lent(source.engine, self._matches[source.name])

        return f"FROM dictionary_hits({arguments}, '{source.step('matches', matching, fetch)}')"

    def unused(self) -> list[str]:
        """The entries that are in none of the sources whose hits were read."""
        found = (table.filter(table["freq"].is_valid())["entry"].unique() for table in self._matches.values())
        seen = {entry for entries in found for entry in entries.to_pylist()}
        return sorted({entry for entries in self.entries.values() for entry in entries} - seen) if self._matches else []


def read_dictionary(given: Any, work: Work) -> dict[str, list[str]]:
    """The entries of each category. A name is first sought among the saved `work`."""
    origin = os.path.expanduser(given) if isinstance(given, str | os.PathLike) else "The dictionary"
    entries: dict[str, dict[str, None]] = {}
    for line, *cells in _entries(work, given, origin):
        category, entry = map(_as_text, cells)
        if not (category and entry):
            raise bad_line(origin, line, f"there is no {'entry' if category else 'category'}. Give one, or remove it.")
        entries.setdefault(category, {})[entry] = None
    if not entries:
        raise CollocError(f"{origin} has no entries. Give each category some words.")
    return {category: list(own) for category, own in entries.items()}


def _as_text(cell: Any) -> str:
    return " ".join(unicodedata.normalize("NFC", str("" if cell is None else cell)).split())


def _entries(work: Work, given: Any, origin: str) -> Entries:
    if isinstance(given, Mapping):
        return _of_mapping(given, "")
    if is_arrow(given):
        return _of_table(arrow_rows(given), origin)
    if not isinstance(given, str | os.PathLike):
        raise CollocError("A dictionary is a path, a table with `category` and `entry`, or a dict of lists.")
    if work.is_confined or given in work.names("dictionary"):
        return _of_mapping(work.read("dictionary", str(given)), "")
    if not os.path.exists(origin):
        raise CollocError(f"{origin} does not exist. Name a table of category and entry, a .dic file or a YAML file.")
    file = File(origin, "")
    if file.extension == ".dic":
        return _of_liwc(read_small_text(origin), origin)
    if file.extension in (".yml", ".yaml"):
        return _of_yaml(read_small_text(origin), origin)
    chunks = table_rows(file, format_of(file, Options()), None, lambda names: {*_COLUMNS} <= {*names})
    return _of_table(chunks, origin)


def _of_mapping(given: Mapping[Any, Any], above: str) -> Entries:
    for place, (name, inner) in enumerate(given.items(), 1):
        if isinstance(inner, Mapping):
            yield from _of_mapping(inner, f"{above}{name}.")
        else:
            entries = inner if isinstance(inner, Iterable) and not isinstance(inner, str) else [inner]
            yield from ((place, f"{above}{name}", entry) for entry in entries)


def _of_table(chunks: Iterable[Rows], origin: str) -> Entries:
    for chunk in chunks:
        columns = dict(zip(map(str.lower, chunk.table.column_names), chunk.table.columns, strict=True))
        if missing := [name for name in _COLUMNS if name not in columns]:
            raise bad_line(origin, 1, f"there is no column {missing[0]}. Head the table with category and entry.")
        rows = zip(chunk.lines, *(columns[name].to_pylist() for name in _COLUMNS), strict=True)
        yield from (row for row in rows if any(row[1:]))


def _of_liwc(text: str, origin: str) -> Entries:
    """Numbered categories between two lines of %, and then each entry with its numbers."""
    names, marks, found, rules = dict[int, str](), 0, [], []
    for line, content in enumerate(map(str.strip, text.split("\n")), 1):
        if content == "%" and marks < 2:
            marks += 1
        elif content and marks == 1 and (category := _DIC_CATEGORY.fullmatch(content)):
            if names.setdefault(int(category[1]), category[2]) != category[2]:
                raise bad_line(origin, line, f"two categories have the number {category[1]}. Give each its own.")
        elif content and marks < 2:
            raise bad_line(origin, line, "a .dic file starts with numbered categories between two lines of %.")
        elif content:
            plain = _DIC_CATEGORY_RULE.sub("", content).strip()
            is_only_rules = bool(_DIC_ENTRY_RULE.search(plain)) or (
                plain != content and not _DIC_ENTRY.fullmatch(plain)
            )
            rules += [line] * (is_only_rules or plain != content)
            entry, numbers = ("", []) if is_only_rules else _liwc_entry(plain, origin, line)
            if unknown := [number for number in numbers if number not in names]:
                raise bad_line(
                    origin, line, f"no category has the number {unknown[0]}. List it between the lines of %."
                )
            found += [(line, number, entry) for number in numbers]
    if rules:
        hint(
            f"{origin} has rules on a word's neighbours in {counted(len(rules), 'line')}, from line {rules[0]} on. "
            "They are left out, so counts may be lower than LIWC's."
        )
    order = {number: place for place, number in enumerate(names)}
    return ((line, names[number], entry) for line, number, entry in sorted(found, key=lambda one: order[one[1]]))


def _liwc_entry(content: str, origin: str, line: int) -> tuple[str, list[int]]:
    parts = _DIC_ENTRY.fullmatch(content)
    numbers = (parts[2] or parts[4]).split() if parts else []
    if not (parts and all(map(str.isdecimal, numbers))):
        raise bad_line(origin, line, "an entry is followed by a tab and the numbers of its categories.")
    return parts[1] or parts[3], list(map(int, numbers))


def _of_yaml(text: str, origin: str) -> Entries:
    """Its nodes are read as text, as YAML would take the entries no and null for values."""
    import yaml

    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise bad_line(origin, line, f"{error.problem}. Put an entry that starts with a sign in quotes.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise CollocError(f"{origin} cannot be read as YAML. Is it the right file?") from error
    return _of_node(root, [], origin, set()) if root else iter(())


def _of_node(node: "yaml.Node", names: list[str], origin: str, seen: set[int]) -> Entries:
    """As in quanteda, a category inside another is named by both, with a point between them."""
    line = node.start_mark.line + 1
    if id(node) in seen:
        raise bad_line(origin, line, "an alias repeats what stands here. Write its entries out.")
    seen.add(id(node))
    if isinstance(node.value, str):
        yield from [(line, ".".join(names), node.value)] * bool(node.value)
        return
    for inner in node.value:
        key, inner = inner if isinstance(inner, tuple) else (None, inner)
        if key and not isinstance(key.value, str):
            raise bad_line(origin, key.start_mark.line + 1, "a category's name is plain text.")
        yield from _of_node(inner, [*names, key.value] if key else names, origin, seen)
