"""A panel as a file."""

import io
import json
import math
import re
import textwrap
from html import escape
from pathlib import Path
from typing import Any

import pyarrow as pa
from flask import abort, render_template, send_file
from werkzeug import Response

from ...database.provenance import made_by
from ...errors import CollocError
from ...output.spreadsheets import write_csv_rows, write_workbook
from ..asking.jobs import Job, Jobs, wait_for
from ..asking.questions import Question
from ..widgets.page import Page, Panel
from ..widgets.picks import Picks
from ..widgets.sheets import Sheet
from ..widgets.wording import for_the_browser, shown, visible
from .provenance import provenance

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "svg": "image/svg+xml",
}
_OWN_COLUMNS = ("Corpus", "Subcorpus", "Measure", "Confidence")
_LONGEST_WAIT, _LONGEST_NAME, _CAPTION_WIDTH = 3600, 120, 80
TOO_MUCH = "That is too much for a download. Draw a sample."
_TOO_SLOW = "That takes over an hour. Run its command instead."


def download(page: Page, jobs: Jobs, file: str) -> Response:
    """`file` is a panel's name and an extension."""
    name, _, kind = file.rpartition(".")
    panel = next((panel for panel in page.panels if panel.name == name), None)
    if panel is None or kind not in _TYPES:
        abort(404)
    page.panels = [panel]
    page.answer(jobs, _LONGEST_WAIT)
    errors = [one.error for one in page.form.fields.values() if one.error]
    if problem := next(iter(errors), panel.failure):
        abort(400, problem)
    if panel.is_pending:
        abort(400, _TOO_SLOW)
    table = panel.table
    if not len(table) and not panel.in_full:
        abort(400, "There are no rows to download.")
    if kind == "svg":
        content = picture_file(page, panel)
    else:
        questions = questions_in_full(panel) or abort(400, TOO_MUCH)
        table = _table_of(jobs.ask(questions[0])) if panel.in_full else table
        page.has_pages = False
        sheet = (panel.present(table) or (panel.picture or panel.present)(table)).as_sheet()
        record = provenance(page, panel)
        content = _csv(sheet, record) if kind == "csv" else _xlsx(sheet, record | _origin(page, questions))
    return send_file(io.BytesIO(content), _TYPES[kind], True, f"{_name(page, panel)}.{kind}")


def picture_file(page: Page, panel: Panel) -> bytes:
    picture = (panel.picture or abort(404))(panel.table)
    title, record = ": ".join(filter(None, [panel.title, page.subject])), provenance(page, panel, is_brief=True)
    caption = textwrap.wrap(" · ".join(f"{name}: {value}" for name, value in record.items()), _CAPTION_WIDTH)
    content = render_template(picture.template, it=picture, title=title, caption=caption)
    origin = visible(json.dumps(_origin(page, questions_in_full(panel)), ensure_ascii=False))
    return content.replace("</svg>", f"<metadata>{escape(origin, quote=False)}</metadata></svg>").encode()


def questions_in_full(panel: Panel) -> list[Question]:
    """Those of all its pages, without any that failed. There are none if that is too much."""
    if panel.in_full:
        return list(filter(None, [panel.in_full(panel.table)]))
    return [question for question, job in zip(panel.questions, panel.jobs, strict=True) if job.answer]


def _origin(page: Page, questions: list[Question]) -> dict[str, str]:
    commands = (question.as_command(Path(page.facts.path).name) for question in questions)
    return made_by([page.facts.path], "\n".join(commands))


def _name(page: Page, panel: Panel) -> str:
    """Letters and digits alone, as it is partly text of the corpus, and goes into a header and a file system."""
    fields = page.form.fields.values()
    # A target that nobody picked still names some documents.
    picked = [one.summary or one.default * (one.name == "target") for one in fields if isinstance(one, Picks)]
    about = [one.typed.strip() for one in page.form.at("lead")] if page.subject or panel.blame == "q" else []
    parts = [page.facts.title, panel.title, *dict.fromkeys([page.subject, *about]), *picked]
    name = "-".join(re.findall(r"[^\W_]+", " ".join(parts)))
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip("-")


def _table_of(job: Job) -> pa.Table:
    wait_for([job], _LONGEST_WAIT)
    return job.answer.table if job.answer else abort(400, for_the_browser(job.failure or _TOO_SLOW))


def _csv(sheet: Sheet, record: dict[str, str]) -> bytes:
    """The record is in the last columns, which keeps the file one table."""
    noted = {name: record[name] for name in _OWN_COLUMNS if name in record}
    noted["Settings"] = "; ".join(f"{name}: {value}" for name, value in record.items() if name not in noted)
    rows = ([*map(_cell, row), *noted.values()] for row in sheet.rows)
    write_csv_rows([*sheet.headings, *noted], rows, text := io.StringIO(newline=""))
    return text.getvalue().encode()


def _xlsx(sheet: Sheet, record: dict[str, str]) -> bytes:
    rows = [list(map(_cell, row)) for row in sheet.rows]
    try:
        write_workbook(sheet.headings, rows, record, binary := io.BytesIO())
    except CollocError as error:
        abort(400, str(error))
    return binary.getvalue()


def _cell(value: Any) -> Any:
    """Excel would take -inf for a formula."""
    return shown(value) if isinstance(value, float) and not math.isfinite(value) else value
