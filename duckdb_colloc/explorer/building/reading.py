"""How an upload will be read: the options of `ingest` as controls, what they make of each file, and the command."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib.metadata import entry_points
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from ...analyses.core.work import require_name
from ...database.provenance import command_line
from ...errors import CollocError
from ...output.scratch import scratch_path
from ...readers.formats import FORMATS, format_of, table_rows
from ...readers.inputs.archives import is_archive, unpacked
from ...readers.inputs.files import File
from ...readers.items import LEMMAS, Options
from ...readers.reading import is_binary
from ...readers.tables.listings import names_files
from ..asking.library import EXTENSION
from ..widgets.form import Form
from .uploads import Upload

MOST_LISTED = 500
LABELS = {
    "metadata": "Metadata table",
    "format": "Read as",
    "annotate": "Annotation",
    "language": "Language",
    "encoding": "Encoding",
    "text_column": "Text column",
    "columns": "Vertical columns",
    "metadata_columns": "Metadata columns",
    "date_order": "Order of dates",
    "split_on": "Split at",
    "entities": "Find names",
}
_TYPED = {
    "language": "A code such as fr, if it is not identified rightly.",
    "encoding": "For text that is not UTF-8, such as windows-1252.",
    "text_column": "The column of a table that holds the text, if it is not named text.",
    "columns": "A vertical file's columns, such as word,pos,lemma.",
    "metadata_columns": "The metadata table's columns, if it has no header, such as name,year.",
    "date_order": "dmy, mdy or ymd, if the metadata has dates such as 03/04/2020.",
    "split_on": "Start a document at each line that matches, such as ^CHAPTER .*",
}
_KINDS = {"text": "Plain text", "tokenized": "Tokens, a sentence to a line", "tagged": "Tagged tokens, as word/TAG"}
_KINDS |= {"conllu": "CoNLL-U", "vertical": "Vertical text", "xml": "XML or TEI", "docx": "Word document"}
_KINDS |= {"srt": "SRT subtitles", "vtt": "WebVTT subtitles", "chat": "CHAT transcript", "transcript": "Transcript"}
_KINDS |= {"xlsx": "Excel table", "counts": "Counts without text", "google-books": "Google Books n-grams"}


class Listed(NamedTuple):
    name: str
    how: str
    # None for a file in an archive.
    size: int | None = None
    is_refused: bool = False


class Reading:
    def __init__(self, upload: Upload, folder: Path, given: MultiDict[str, str]) -> None:
        self.upload, self.form, self._sizes = upload, (form := Form(given)), dict(sorted(upload.sizes.items()))
        tables = [name for name in self._sizes if FORMATS[format_of(File(name, ""), Options())].is_table]
        has_company = len(self._sizes) > 1 or upload.corpus
        usual = (
            tables[0]
            if len(tables) == 1 and has_company and not _has_texts(upload.folder / tables[0], list(self._sizes))
            else ""
        )
        offered = [*tables, *(name for name in self._sizes if name.endswith(".txt"))]
        self.name = upload.corpus or form.text("name", "Name", self._usual_name(usual))
        self.path = folder / f"{self.name}{EXTENSION}"
        if not upload.corpus:
            self._check_name()
        meaning = "A table with a row for each file: its name, and such things as its year or genre."
        choices = {"": "None"} | {name: name for name in offered[:MOST_LISTED]}
        self.metadata = form.choice("metadata", LABELS["metadata"], choices, usual, help=meaning)
        formats = {"": "Each by its extension"} | {name: _kind(name) for name in FORMATS}
        self.options: dict[str, Any] = {"format": form.choice("format", LABELS["format"], formats, "")}
        models = {name: name for name in sorted(entry_points(group="spacy_models").names)}
        choices, meaning = {"": "None", LEMMAS: "Lemmas"} | models, "A spaCy model adds tags and dependencies. Slow."
        self.options["annotate"] = form.choice("annotate", LABELS["annotate"], choices, "", help=meaning)
        if models:
            self.options["entities"] = form.flag("entities", LABELS["entities"], place="more")
        self.options |= {name: form.text(name, LABELS[name], help=text, place="more") for name, text in _TYPED.items()}
        self.options = {name: value for name, value in self.options.items() if value} | {"skip_bad_files": True}
        self.texts = [name for name in self._sizes if name != self.metadata]
        # As on the command line, a folder that comes alone is no part of its documents' names.
        self.root = _common_folder(self.texts)
        if self.root and upload.corpus and form.flag("nested", "Keep the folder's name", place="more"):
            self.root = ""

    @property
    def staging(self) -> Path:
        """The same for each upload to a corpus, so that `ingest` knows a file that it has had."""
        return scratch_path(self.path.parent, f"upload-{self.name}")

    @property
    def replaces_corpus(self) -> bool:
        return not self.upload.corpus and not self.form.fields["name"].error and os.path.lexists(self.path)

    @property
    def is_cut_short(self) -> bool:
        return len(self.files) == MOST_LISTED

    @cached_property
    def places(self) -> dict[str, Path]:
        """Where each file is read from."""
        places = {name: self.staging / "texts" / name.removeprefix(self.root) for name in self.texts}
        return places | ({self.metadata: self.staging / "metadata" / self.metadata} if self.metadata else {})

    @property
    def command(self) -> str:
        inputs = [self.root or "."] if len(self.texts) > 1 or self.root or "/" in "".join(self.texts) else self.texts
        words = ["duckdb-colloc", "ingest", str(self.path), *(f"./{one}" if one[0] in "-~" else one for one in inputs)]
        for name, value in ({"metadata": self.metadata} | self.options).items():
            words += [f"--{name.replace('_', '-')}", *[value] * (value is not True)] if value else []
        return command_line(words)

    @cached_property
    def files(self) -> list[Listed]:
        return list(islice(self._listed(), MOST_LISTED))

    def _listed(self) -> Iterator[Listed]:
        if self.metadata:
            yield Listed(self.metadata, "Metadata", self._sizes[self.metadata])
        for name in self.texts:
            if not is_archive(file := File(str(self.upload.folder / name), "")):
                yield Listed(name, self._how(file), self._sizes[name], is_binary(file))
                continue
            try:
                members = [(one.name, self._how(one), is_binary(one)) for one in islice(unpacked(file), MOST_LISTED)]
            except CollocError as error:
                yield Listed(name, str(error).replace(f"{self.upload.folder}/", ""), self._sizes[name], True)
            else:
                yield Listed(name, "Archive", self._sizes[name])
                yield from (Listed(member, how, None, is_refused) for member, how, is_refused in members)

    def _how(self, file: File) -> str:
        options = Options(self.options.get("format"), text_column=self.options.get("text_column"))
        return "Skipped: this kind of file cannot be read" if is_binary(file) else _kind(format_of(file, options))

    def _usual_name(self, metadata: str) -> str:
        texts = [name for name in self._sizes if name != metadata]
        stem = texts[0].partition(".")[0] if len(texts) == 1 else ""
        with suppress(CollocError):
            return require_name(_common_folder(texts).strip("/") or stem)
        return "corpus"

    def _check_name(self) -> None:
        try:
            require_name(self.name)
        except CollocError as error:
            self.form.fields["name"].error = str(error)


def _has_texts(table: Path, files: list[str]) -> bool:
    with suppress(CollocError):
        file = File(str(table), "")
        for rows in islice(table_rows(file, format_of(file, Options()), None, lambda names: "text" in names), 1):
            return "text" in map(str.lower, rows.table.column_names) and not names_files(rows, files)
    return False


def _common_folder(names: list[str]) -> str:
    tops = {"".join(name.partition("/")[:2]) for name in names}
    return top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""


def _kind(name: str) -> str:
    return _KINDS.get(name, name.upper() + " table" * FORMATS[name].is_table)
