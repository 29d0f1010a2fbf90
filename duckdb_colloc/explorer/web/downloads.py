"""A panel as a file."""

import io

import pyarrow as pa
from flask import abort, render_template
from werkzeug import Response

from ...errors import CollocError
from ...output.spreadsheets import write_csv, write_xlsx
from ..asking.jobs import Job, Jobs, wait_for
from ..widgets.page import Page
from ..widgets.wording import for_the_browser

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "svg": "image/svg+xml",
}
_LONGEST_WAIT = 3600
_TOO_SLOW = "That takes over an hour. Run its command instead."


def download(page: Page, jobs: Jobs, file: str) -> Response:
    """`file` is a panel's name and an extension, so no text of the corpus gets into a header."""
    name, _, kind = file.rpartition(".")
    panel = next((panel for panel in page.panels if panel.name == name), None)
    if panel is None or kind not in _TYPES or (kind == "svg" and not panel.picture):
        abort(404)
    page.panels = [panel]
    page.answer(jobs, _LONGEST_WAIT)
    errors = [one.error for one in page.form.fields.values() if one.error]
    if problem := next(iter(errors), panel.failure):
        abort(400, problem)
    if panel.is_pending:
        abort(400, _TOO_SLOW)
    table = panel.table
    if kind == "svg" and panel.picture:
        if not len(table):
            abort(400, "There are no rows to draw.")
        picture = panel.picture(table)
        content = render_template(picture.template, it=picture, title=panel.title, is_file=True).encode()
    else:
        if panel.in_full:
            question = panel.in_full(table) or abort(400, "That is too much for a download. Draw a sample.")
            table = _table_of(jobs.ask(question))
        content = _spreadsheet(table, kind)
    disposition = f'attachment; filename="{panel.name}.{kind}"'
    return Response(content, mimetype=_TYPES[kind], headers={"Content-Disposition": disposition})


def _table_of(job: Job) -> pa.Table:
    wait_for([job], _LONGEST_WAIT)
    return job.answer.table if job.answer else abort(400, for_the_browser(job.failure or _TOO_SLOW))


def _spreadsheet(table: pa.Table, kind: str) -> bytes:
    if kind == "csv":
        write_csv(table, text := io.StringIO(newline=""))
        return text.getvalue().encode()
    try:
        write_xlsx(table, binary := io.BytesIO())
    except CollocError as error:
        abort(400, str(error))
    return binary.getvalue()
