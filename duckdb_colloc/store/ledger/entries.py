"""Remembers which files are in the corpus and how they were read, so that none is counted twice."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...database.catalog import statement
from ...database.engine import Engine
from ...readers.formats import format_of
from ...readers.inputs.archives import is_archive
from ...readers.inputs.files import File, require_not_held
from ...readers.items import LEMMAS, Options
from ...readers.tables.databases import digest_of, plain_name
from ...text.pipelines import name_of
from .places import Finder, digest_of_path, place_of

_REMOVED = "SELECT place, relative_place, digest FROM _removed_files"


@dataclass
class Entry:
    """A file, or a table of a database. `path` is its documents' source_file, and `name` is what they are named by."""

    path: str
    # Empty for a file whose records have all been replaced. Its `path` is then its place.
    name: str
    place: str
    # A digest of the way to it from the corpus file.
    relative_place: str
    digest: str
    # The options that the file is read with, as JSON.
    reading: str = "{}"
    first_doc_id: int = 0
    documents: int = 0
    # The marks of those of its documents that were removed. document_marks.sql has them.
    removed: list[str] = field(default_factory=list)
    is_whole: bool = True
    is_as_written: bool = True

    @property
    def doc_ids(self) -> range:
        return range(self.first_doc_id, self.first_doc_id + self.documents)

    @property
    def file_name(self) -> str:
        """Without its folders, and the same whether or not it is compressed."""
        return _plain(self.path).rpartition("/")[2]

    @property
    def id_column(self) -> str | None:
        column: str | None = json.loads(self.reading).get("id_column")
        return column

    @property
    def has_records(self) -> bool:
        return bool(self.id_column)

    def completing(self, given: Options) -> Options:
        """The given options, with this file's own for those that are left out."""
        stored = json.loads(self.reading)
        options = replace(
            given,
            encoding=given.encoding or stored.get("encoding"),
            id_column=given.id_column or stored.get("id_column"),
            language=given.language or stored.get("language", ""),
        )
        if given.format not in (None, stored.get("format")):
            return options
        annotate = stored.get("annotate") if given.annotate is None and not given.tokenizer else given.annotate
        main_text = True if "main_text" in stored else False if "running_heads" in stored else None
        return replace(
            options,
            format=stored.get("format"),
            text_column=given.text_column or stored.get("text_column"),
            columns=given.columns or tuple(stored.get("columns", ())),
            split_on=stored.get("split_on") if given.split_on is None else given.split_on,
            annotate=annotate,
            entities=bool(annotate) and annotate != LEMMAS and (given.entities or "entities" in stored),
            skips_parser=annotate == stored.get("annotate") and "skips_parser" in stored,
            aligned="aligned" in stored if given.aligned is None else given.aligned,
            main_text=main_text if given.main_text is None else given.main_text,
            is_format_assumed=not given.format and "verbatim" not in stored,
        )


def reading_of(file: File | None, options: Options) -> str:
    """`file` is None for a Python object."""
    tokenizer = options.tokenizer
    kind = options.format or (None if file is None or is_archive(file) else format_of(file, options))
    values: dict[str, Any] = {
        "format": kind,
        "encoding": options.encoding,
        "text_column": options.text_column,
        "columns": options.columns,
        "tokenizer": tokenizer and getattr(tokenizer, "__qualname__", type(tokenizer).__qualname__),
        "split_on": options.split_on,
        "annotate": options.annotate and name_of(options.annotate),
        "entities": options.entities,
        "skips_parser": options.skips_parser,
        "language": options.language,
        "aligned": options.aligned,
        "table": options.table and plain_name(options.table),
        "id_column": options.id_column,
        "main_text": options.main_text and kind in ("html", "xml", "pdf", None),
        "running_heads": options.main_text is False and kind in ("pdf", None),
        "verbatim": options.is_verbatim,
    }
    return json.dumps({name: value for name, value in values.items() if value})


def digest_of_file(file: File) -> str:
    """With all that it includes, and the headers that it stands under."""
    # hashlib.file_digest clears a large buffer for each file, and takes half as long again on many small ones.
    digest = hashlib.sha256()
    # A file that cannot be opened is its reader's to refuse.
    for one in (file, *filter(None, file.parts.values())):
        require_not_held(one)
        with suppress(OSError), open(one.path, "rb", buffering=0) as content:
            while chunk := content.read(1 << 16):
                digest.update(chunk)
    for header in file.corpus_headers:
        digest.update(header)
    return digest.hexdigest()


def _plain(path: str) -> str:
    return path.removesuffix(File(path, "").compression)


# What an entry must share with an earlier one to be the same file, and whether that one must have left its place.
_SAMENESS: list[tuple[Callable[[Entry], Hashable], bool]] = [
    (lambda entry: (entry.place, entry.digest), False),
    (lambda entry: (entry.relative_place, entry.digest), False),
    (lambda entry: (entry.name, entry.digest), True),
    (lambda entry: entry.digest, True),
    (lambda entry: entry.place, False),
    (lambda entry: entry.relative_place, False),
    (lambda entry: (entry.place.partition(":")[0], _plain(entry.path)), True),
]


class Ledger:
    """What the corpus knew of its files when a change began. `given` has the paths that the change was given."""

    def __init__(self, engine: Engine, corpus_path: Path | None, given: Sequence[str]) -> None:
        self._home = os.path.dirname(os.path.realpath(corpus_path)) if corpus_path else None
        self._given = given
        self.entries = [Entry(*row) for row in engine.rows(statement("known_files"))]
        self._removed = {mark for row in engine.rows(_REMOVED) for mark in row}
        self.has_removals = bool(self._removed)
        self._folders: dict[str, tuple[str, str]] = {}

    def describe(self, file: File, path: str, table: str | None) -> Entry | None:
        """None for a stream, which cannot be read twice and is never the same one."""
        if file.path == "-" or not os.path.isfile(file.path):
            return None
        ending = f"/{plain_name(table)}" if table else ""
        place, relative = (one + ending for one in self.places(file.path))
        return Entry(
            path + ending, file.name, place, relative, digest_of(file, table) if table else digest_of_file(file)
        )

    def places(self, path: str) -> tuple[str, str]:
        """Its place and its relative place. Each folder is resolved once."""
        folder, name = os.path.split(os.path.realpath(path) if os.path.islink(path) else path)
        if folder not in self._folders:
            real = os.path.realpath(folder)
            is_comparable = self._home and os.path.splitdrive(real)[0] == os.path.splitdrive(self._home)[0]
            self._folders[folder] = real, os.path.relpath(real, self._home) if is_comparable else real
        real, relative = self._folders[folder]
        return place_of(os.path.join(real, name)), digest_of_path(os.path.join(relative, name))

    def earlier(self, entries: Sequence[Entry], may_have_moved: bool) -> list[Entry | None]:
        """What the corpus holds of each file. No two files get the same answer, and the surest match comes first."""
        found: list[Entry | None] = [None] * len(entries)
        digests = {place: entry.digest for entry in entries for place in (entry.place, entry.relative_place)}

        def has_left(old: Entry) -> bool:
            if digest := digests.get(old.place) or digests.get(old.relative_place):
                return digest != old.digest
            # What stayed behind when the corpus was copied with its texts is another project's.
            path = self._finder.find(old.place)
            return not (path and old.relative_place.startswith(self.places(path)[1]))

        for shared, must_have_left in _SAMENESS:
            if must_have_left and not may_have_moved:
                continue
            claimed, waiting = set(map(id, found)), defaultdict(list)
            for old in reversed(self.entries):
                if id(old) not in claimed:
                    waiting[shared(old)].append(old)
            for at, entry in enumerate(entries):
                while not found[at] and (olds := waiting.get(shared(entry))):
                    old = olds.pop()
                    found[at] = old if not must_have_left or has_left(old) else None
        return found

    def is_gone(self, entry: Entry) -> bool:
        return self._finder.find(entry.place) is None

    def was_removed(self, *marks: str) -> bool:
        """Whether a file with one of these places or digests was."""
        return not self._removed.isdisjoint(marks)

    def has_records_after(self, entry: Entry) -> bool:
        return any(one.first_doc_id > entry.first_doc_id and one.has_records for one in self.entries)

    def at(self, path: str) -> list[Entry]:
        """The file there, or the tables of the database there."""
        place, relative = self.places(path)
        return self._by_place.get(place) or self._by_place.get(relative, [])

    def once_in(self, folder: str, entries: Iterable[Entry]) -> dict[str, Entry]:
        """Those that were in a folder, by their paths from it. Neither they nor it need exist."""
        endings = (one.path.split("/", depth)[-1] for one in entries for depth in range(one.path.count("/") + 1))
        return {ending: entry for ending in set(endings) for entry in self.at(os.path.join(folder, ending))}

    @cached_property
    def _by_place(self) -> dict[str, list[Entry]]:
        entries = defaultdict(list)
        for entry in self.entries:
            for place in (entry.place, entry.relative_place):
                entries[place.partition("/")[0]].append(entry)
        return entries

    @cached_property
    def _finder(self) -> Finder:
        near = [self._home or os.curdir, "~", *self._given]
        return Finder(os.path.realpath(os.path.expanduser(path)) for path in near)
