"""How an upload will be read: the options of `ingest` as controls, what they make of each file, and the command."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from ...analyses.core.work import require_name
from ...api.reading import reading_options
from ...database.provenance import command_line
from ...errors import CollocError
from ...output.scratch import scratch_path
from ...readers.aligned.tags import tagged
from ...readers.formats import FORMATS, format_of, table_rows
from ...readers.inputs.archives import is_archive
from ...readers.inputs.encodings import ENCODINGS
from ...readers.inputs.files import File
from ...readers.items import Options
from ...readers.reading import is_binary
from ...readers.tables.listings import names_files
from ...text.languages import languages_with_stop_words, name_of, require_code
from ..asking.library import EXTENSION
from ..widgets.form import Form
from . import annotating
from .naming import REPLACE, Naming
from .previews import Misfit, Preview, misfit_of, preview_of, preview_of_table
from .uploads import Upload, common_folder

ON_A_PAGE, _MOST_MISFITS = 100, 200
_MOST_OFFERED, _MOST_LANGUAGES = 500, 5
_PREVIEW_SECONDS = 2
LABELS = annotating.LABELS | {
    "metadata": "Metadata table",
    "format": "Read as",
    "language": "Language",
    "encoding": "Encoding",
    "aligned": "Translations",
    "text_column": "Text column",
    "columns": "Vertical columns",
    "metadata_columns": "Metadata columns",
    "date_order": "Order of dates",
    "split_on": "Split at",
}
_TRANSLATIONS = {"": "None", "align": "Align their sentences", "lines": "Their lines correspond"}
# These formats may declare their encoding.
_MARKUP = ("html", "xml", "tmx", "xliff", "elan")
_TYPED = {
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
    size: int
    language: str
    # None while it is still to be read.
    preview: Preview | None


class Reading:
    """`known` has the files that the corpus has already."""

    def __init__(self, upload: Upload, folder: Path, given: MultiDict[str, str], known: Sequence[dict[str, Any]]):
        self.upload, self.form, self._sizes = upload, (form := Form(given)), dict(sorted(upload.sizes.items()))
        tables = [name for name in self._sizes if FORMATS[format_of(File(name, ""), Options())].is_table]
        is_for_others = len(tables) == 1 and (len(self._sizes) > 1 or upload.corpus)
        usual = tables[0] if is_for_others and not _has_texts(upload.folder / tables[0], list(self._sizes)) else ""
        offered = [*tables, *(name for name in self._sizes if name.endswith(".txt"))]
        self.name = upload.corpus or form.text("name", "Name", self._usual_name(usual))
        self.path = folder / f"{self.name}{EXTENSION}"
        meaning = "A table with a row for each file: its name, and such things as its year or genre."
        choices = {"": "None"} | {name: name for name in offered[:_MOST_OFFERED]}
        self.metadata = form.choice("metadata", LABELS["metadata"], choices, usual, help=meaning)
        self.texts = [name for name in self._sizes if name != self.metadata]
        formats = {"": "Each by its extension"} | {name: _kind(name) for name in FORMATS}
        options: dict[str, Any] = {
            "format": form.choice("format", LABELS["format"], formats, ""),
            "language": self._language(),
            **annotating.annotation(form, "As the corpus has" if upload.corpus else "None", "more"),
            **{name: form.text(name, LABELS[name], help=text, place="more") for name, text in _TYPED.items()},
        }
        self.options: dict[str, Any] = {name: value for name, value in options.items() if value} | {
            "skip_bad_files": True
        }
        self._check({"name": require_name, "language_code": require_code})
        self.encodings = self._pick_encodings()
        cells = self._preview(self.metadata).cells if self.metadata else ()
        self.naming = Naming(upload, self.texts, self.staging / "texts", known, form, cells)
        meaning = "Whether some of the texts translate others, so that they can be read and searched side by side."
        usual = "align" * self._seems_parallel()
        translations = form.choice("translations", LABELS["aligned"], _TRANSLATIONS, usual, help=meaning)
        alignment = annotating.alignment(form, "more")
        # The options of `align`, if that follows.
        self.alignment = alignment if alignment or translations == "align" else None
        self.options |= {"aligned": True} if translations == "lines" else {}
        self.options |= {"replace": True} if upload.corpus and self.may_replace else {}
        names = self.naming.chosen | {self.metadata: os.path.basename(self.metadata)}
        if named := {names[name]: encoding for name, encoding in self.encodings.items() if encoding}:
            self.options["encoding"] = named

    @property
    def staging(self) -> Path:
        """The same for each upload to a corpus, so that `ingest` knows a file that it has had."""
        return scratch_path(self.path.parent, f"upload-{self.name}")

    @property
    def may_replace(self) -> bool:
        return self.naming.choice == REPLACE

    @property
    def replaces_corpus(self) -> bool:
        return not self.upload.corpus and not self.form.fields["name"].error and os.path.lexists(self.path)

    @property
    def guesses(self) -> str:
        """What a tick confirms, so that it holds for no other files or encodings. It is empty if none is needed."""
        picked = tuple((name, encoding) for name, encoding in self.encodings.items() if encoding)
        return str(hash(picked)) if picked else ""

    @cached_property
    def places(self) -> dict[str, Path]:
        """Where each file is read from."""
        places = {name: self.staging / "texts" / own for name, own in self.naming.chosen.items()}
        return places | ({self.metadata: self.staging / "metadata" / self.metadata} if self.metadata else {})

    @property
    def command(self) -> str:
        root = self.naming.root
        inputs = [root or "."] if len(self.texts) > 1 or root or "/" in "".join(self.texts) else self.texts
        inputs = [f"./{one}" if one[0] in "-~" else one for one in inputs]
        commands = [command_for("ingest", [str(self.path), *inputs], {"metadata": self.metadata} | self.options)]
        commands += [] if self.alignment is None else [command_for("align", [str(self.path)], self.alignment)]
        return "\n".join(commands)

    @cached_property
    def misfits(self) -> dict[str, Misfit]:
        """The files that need an encoding."""
        found = {}
        for name in self._sizes:
            kind = format_of(file := self._file(name), Options(self.options.get("format")))
            if FORMATS[kind].is_binary or is_binary(file) or is_archive(file):
                continue
            misfit = self.upload.found(name, partial(misfit_of, file))
            if misfit and (kind not in _MARKUP or self._preview_under("", name).problem):
                found[name] = misfit
        return found

    @property
    def shown_misfits(self) -> dict[str, Misfit]:
        return dict(islice(self.misfits.items(), _MOST_MISFITS))

    def listed(self, start: int) -> Iterator[Listed]:
        """A page of the files. Those that there is no time to read now are read when it is next drawn."""
        deadline = time.monotonic() + _PREVIEW_SECONDS
        for name in [*filter(None, [self.metadata]), *self.texts][start : start + ON_A_PAGE]:
            preview = self._preview(name) if time.monotonic() < deadline else None
            language = preview.language and self.options.get("language", preview.language) if preview else ""
            yield Listed(name, self._how(name), self._sizes[name], name_of(language), preview)

    def _file(self, name: str) -> File:
        return File(str(self.upload.folder / name), name)

    def _preview(self, name: str) -> Preview:
        return self._preview_under(self.encodings.get(name, ""), name)

    def _preview_under(self, encoding: str, name: str) -> Preview:
        given = {
            key: self.options[key]
            for key in ("format", "text_column", "columns", "split_on", "aligned")
            if key in self.options
        }
        try:
            options = reading_options(encoding=encoding or None, **given)
        except CollocError as error:
            return Preview(problem=str(error))
        read = preview_of_table if name == self.metadata else preview_of
        return self.upload.found((name, read, options), partial(read, self._file(name), options))

    def _language(self) -> str:
        choices = {"": "Identify it"} | {
            code: name_of(code) for code in sorted(languages_with_stop_words(), key=name_of)
        }
        meaning = "It decides how the text is cut into words, and which lemmas it has."
        picked = self.form.choice("language", LABELS["language"], choices, "", help=meaning)
        meaning = "The ISO 639 code of a language that is not in the list, such as grc."
        return self.form.text("language_code", "Another language", help=meaning, place="more") or picked

    def _pick_encodings(self) -> dict[str, str]:
        labels = {name: f"{script} ({name})" for name, script in ENCODINGS.items()}
        for_all = self.form.choice(
            "encoding", "Encoding of them all", {"": "Each as it seems"} | labels, "", place="files"
        )
        # No guess is taken for a file whose line is not shown.
        picked = dict.fromkeys(self.misfits, for_all)
        for name, misfit in self.shown_misfits.items():
            usual = for_all or misfit.likely
            offered = [
                one for one in labels if one in (*misfit.fitting, usual, self.form.given.get(f"encoding.{name}"))
            ]
            choices = {"": "None: skip the file"} | {one: f"{labels[one]}: {misfit.word_under(one)}" for one in offered}
            picked[name] = self.form.choice(f"encoding.{name}", f"Encoding of {name}", choices, usual, place="files")
        return picked

    def _seems_parallel(self) -> bool:
        """Whether some files whose names differ only in a language, or all of a few, are each in another one."""
        texts = defaultdict(list)
        for name in self.texts:
            texts[tagged(name).rest].append(name)
        sides = next(
            (names for names in texts.values() if len(names) > 1), self.texts if len(texts) <= _MOST_LANGUAGES else []
        )
        languages = {self._preview(name).language or tagged(name).tag for name in sides}
        return len(languages - {""}) == len(sides) > 1 and "language" not in self.options

    def _how(self, name: str) -> str:
        if name == self.metadata or is_archive(file := self._file(name)):
            return "Metadata" if name == self.metadata else "Archive"
        options = Options(self.options.get("format"), text_column=self.options.get("text_column"))
        return "Not text" if is_binary(file) else _kind(format_of(file, options))

    def _usual_name(self, metadata: str) -> str:
        texts = [name for name in self._sizes if name != metadata]
        stems = {name.partition(".")[0] for name in texts}
        with suppress(CollocError):
            return require_name(common_folder(texts).strip("/") or (stems.pop() if len(stems) == 1 else ""))
        return "corpus"

    def _check(self, checks: dict[str, Callable[[str], str]]) -> None:
        for name, check in checks.items():
            if (field := self.form.fields.get(name)) and field.typed.strip():
                try:
                    check(field.typed.strip())
                except CollocError as error:
                    field.error = str(error)


def command_for(name: str, arguments: list[str], options: dict[str, Any]) -> str:
    words = ["duckdb-colloc", name, *arguments]
    for option, given in options.items():
        for value in map("=".join, given.items()) if isinstance(given, dict) else filter(None, [given]):
            words += [f"--{option.replace('_', '-')}", *[value] * (value is not True)]
    return command_line(words)


def _has_texts(table: Path, files: list[str]) -> bool:
    with suppress(CollocError):
        file = File(str(table), "")
        for rows in islice(table_rows(file, format_of(file, Options()), None, lambda names: "text" in names), 1):
            return "text" in map(str.lower, rows.table.column_names) and not names_files(rows, files)
    return False


def _kind(name: str) -> str:
    return _KINDS.get(name, name.upper() + " table" * FORMATS[name].is_table)
