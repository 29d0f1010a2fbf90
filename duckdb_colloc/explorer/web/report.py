"""Runs the saved views again, for a report that depends on nothing but the corpus and its work."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from flask import render_template
from werkzeug.datastructures import MultiDict

from ...database.provenance import bash_word, made_by
from ...errors import CollocError
from ...output.spreadsheets import write_guarded_csv
from ..asking.holding import Edition, HeldCorpus
from ..asking.jobs import wait_for
from ..asking.questions import Question
from ..views import VIEWS
from ..views.concordance import WHOLE_LINE
from ..views.saved import BROKEN
from ..widgets.page import Page, Panel
from ..widgets.sheets import Sheet
from .downloads import TOO_MUCH, picture_file, questions_in_full
from .provenance import provenance

PAGE, SCRIPT = "index.html", "commands.sh"

_MOST_SHOWN_ROWS = 100
_SCRIPT_HEAD = """#!/usr/bin/env bash
# Writes the tables of this report again, by default to the folder rerun/ beside it:
#     bash commands.sh [DB [FOLDER]]
set -eu
corpus=${{1:-{corpus}}}
folder=${{2:-$(dirname "$0")/rerun}}
mkdir -p "$folder"
"""


class Table(NamedTuple):
    file: str
    rows: int
    question: Question

    def command(self, *first: str) -> str:
        """The `first` words, of which one is the corpus, are quoted already."""
        name, *rest = map(bash_word, self.question.command_words())
        return " ".join(["duckdb-colloc", name, *first, *rest])


@dataclass
class Exhibit:
    """What the report's page has of a panel."""

    panel: Panel
    settings: dict[str, str]
    tables: list[Table] = field(default_factory=list)
    figure: str | None = None
    sheet: Sheet | None = None
    remark: str = ""


@dataclass
class Section:
    """A saved view. One with a `problem` is not whole."""

    name: str
    exhibits: list[Exhibit] = field(default_factory=list)
    problem: str | None = None


@dataclass
class Report:
    name: str
    # By their paths within the report.
    files: dict[str, bytes] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)

    def as_zip(self) -> bytes:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for path, content in self.files.items():
                archive.writestr(f"{self.name}/{path}", content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()


def report_of(held: HeldCorpus) -> Report:
    """It needs the explorer's app, for its templates."""
    with held.reading() as edition:
        if not (names := held.work.names("view")):
            raise CollocError(f"No view of {held.path} is saved. Press “Save this view” in the explorer first.")
        corpus = Path(edition.facts.path)
        quoted = bash_word(corpus.name)
        report = Report(f"{corpus.stem}-report")
        for name in names:
            report.sections.append(section := Section(name))
            try:
                _run(section, edition, report.files)
            except CollocError as error:
                section.problem = str(error)
        origin = {"Corpus": corpus.name} | made_by([corpus], f"duckdb-colloc report {quoted} FOLDER")
        about = {"facts": edition.facts, "methods": edition.facts.methods(), "origin": origin, "script": SCRIPT}
    page = render_template("report.html", sections=report.sections, most_rows=_MOST_SHOWN_ROWS, corpus=quoted, **about)
    report.files |= {PAGE: page.encode(), SCRIPT: _script(report, quoted).encode()}
    return report


def _run(section: Section, edition: Edition, files: dict[str, bytes]) -> None:
    page = _saved_page(edition, section.name)
    page.answer(edition.jobs, float("inf"))
    errors = [one.error for one in page.form.fields.values() if one.error]
    if not page.panels:
        raise CollocError(next(iter(errors), page.extras.get("lack.html", {}).get("what", "It shows nothing.")))
    # A graph and its table have one question.
    tables: dict[Question, Table] = {}
    for panel in page.panels:
        if panel.failure or not (questions := questions_in_full(panel)):
            section.problem = panel.failure or TOO_MUCH
            continue
        exhibit, stem = Exhibit(panel, provenance(page, panel)), f"{section.name}.{panel.name}"
        for number, question in enumerate(questions, 1):
            if question not in tables:
                answer, file = _answer(edition, question), f"{stem}{f'-{number}' * (number > 1)}.csv"
                tables[question], files[f"tables/{file}"] = Table(file, len(answer), question), _csv(answer)
            exhibit.tables.append(tables[question])
        if len(panel.table) and panel.picture:
            exhibit.figure = f"figures/{stem}.svg"
            files[exhibit.figure] = picture_file(page, panel)
        section.exhibits.append(exhibit)
    # A figure has the first page of rows, as on the screen.
    page.has_pages = False
    for exhibit in section.exhibits:
        if len(table := exhibit.panel.table) and (shown := exhibit.panel.present(table)):
            exhibit.sheet, exhibit.remark = _for_reading(shown.as_sheet()), getattr(shown, "remark", "")


def _for_reading(sheet: Sheet) -> Sheet:
    """Without the column that has a line's three parts once more."""
    places = [place for place, heading in enumerate(sheet.headings) if heading != WHOLE_LINE]
    return Sheet([sheet.headings[place] for place in places], [[row[place] for place in places] for row in sheet.rows])


def _saved_page(edition: Edition, name: str) -> Page:
    about: dict[str, Any] = edition.facts.work.read("view", name)
    try:
        view, given = VIEWS[about["view"]], MultiDict([(str(key), str(value)) for key, value in about["parameters"]])
    except (KeyError, TypeError, ValueError) as error:
        raise CollocError(BROKEN) from error
    view(page := Page(edition.facts, about["view"], given))
    return page


def _answer(edition: Edition, question: Question) -> pa.Table:
    wait_for([job := edition.jobs.ask(question)], float("inf"))
    if not job.answer:
        raise CollocError(str(job.failure))
    return job.answer.table


def _csv(table: pa.Table) -> bytes:
    """As the command's -o writes it."""
    write_guarded_csv(table, text := io.StringIO(newline=""))
    return text.getvalue().encode()


def _script(report: Report, corpus: str) -> str:
    tables = (table for section in report.sections for exhibit in section.exhibits for table in exhibit.tables)
    commands = (table.command('"$corpus"', f'-o "$folder"/{bash_word(table.file)}') for table in dict.fromkeys(tables))
    return "\n".join([_SCRIPT_HEAD.format(corpus=corpus), *commands, ""])
