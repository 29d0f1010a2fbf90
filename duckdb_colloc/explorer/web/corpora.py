"""The routes that list, make and change the corpora of a folder."""

import datetime
import os
import secrets
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from ...analyses.core.statement import with_literals
from ...database.failures import plain_errors
from ...errors import CollocError
from ...output.scratch import sweep
from ..asking.jobs import wait_for
from ..asking.library import Library
from ..asking.questions import Scope
from ..building import annotating, changes, uploads
from ..building.changes import Change, Report
from ..building.naming import KEEP_BOTH, REPLACE
from ..building.reading import ON_A_PAGE, Reading, command_for
from ..building.uploads import Upload
from ..widgets.form import Form
from .receiving import UNSTORED

_POLL_SECONDS, _LONGEST_WAIT = 0.3, 60
_MOST_UPLOADS, _DOCUMENTS_ON_A_PAGE = 5, 500
_AGAIN = "-again"
_FILES = "SELECT name, place, digest FROM _files"
_DOCUMENTS = """SELECT doc_id, name, coalesce(last_position - first_position + 1, 0) AS tokens
FROM documents LEFT JOIN _extents USING (doc_id) ORDER BY doc_id"""
_HISTORY = """SELECT strftime(min(time), '%Y-%m-%d %H:%M') AS time, action, sum(documents)::BIGINT AS documents,
    count(*) AS inputs, min(input, 3) AS examples
FROM history GROUP BY change, action ORDER BY change DESC, action"""


class _Pages(NamedTuple):
    """Those of a list, of which the address picks one."""

    number: int
    last: int
    start: int
    end: int
    total: int

    @classmethod
    def of(cls, total: int, size: int) -> "_Pages":
        last = max(-(-total // size), 1)
        number = min(max(request.args.get("page", 1, type=int), 1), last)
        return cls(number, last, (number - 1) * size, min(number * size, total), total)


class Workshop:
    """The uploads that wait, and the changes so far, each under the key in its address."""

    def __init__(self, library: Library) -> None:
        self.library, self._lock = library, threading.Lock()
        self.uploads: dict[str, Upload] = {}
        self.changes: dict[str, Change] = {}
        # The key of the last change that each upload went into.
        self.outcomes: dict[str, str] = {}
        if library.folder:
            # A build that was killed could not clean up.
            sweep(library.folder)

    @property
    def running(self) -> dict[str, Change]:
        return {key: change for key, change in list(self.changes.items()) if not change.done.is_set()}

    def upload(self, key: str) -> Upload:
        if (upload := self.uploads.get(key)) is None or not upload.folder.exists():
            raise CollocError("These files were ingested or discarded, or the explorer was restarted. Drop them again.")
        return upload

    def waiting(self) -> dict[str, Upload]:
        return {key: upload for key, upload in list(self.uploads.items()) if upload.folder.exists() and upload.sizes}

    def require_idle(self) -> None:
        if self.running:
            raise CollocError("A corpus is being changed. Wait for that, or cancel it on the page of corpora.")

    def start(self, make: Callable[[], Change], upload: str = "") -> dict[str, str]:
        with self._lock:
            self.require_idle()
            self.changes[key := secrets.token_hex(8)] = make()
            self.outcomes[upload] = key
        return {"next": f"/changes/{key}"}

    def rows(self, name: str, query: str) -> list[dict[str, Any]]:
        with self.library.named(name).reading() as edition:
            wait_for([job := edition.jobs.ask(Scope().ask("sql", query=query))], _LONGEST_WAIT)
        return list(job.answer.table.to_pylist()) if job.answer else abort(400, job.failure)

    def close(self) -> None:
        for change in self.running.values():
            change.cancel()
            change.done.wait()
        for upload in self.uploads.values():
            upload.close()
        self.library.close()


def routes(shop: Workshop, folder: Path) -> Blueprint:
    app, library = Blueprint("corpora", __name__), shop.library

    def change_of(key: str) -> Change:
        return shop.changes.get(key) or abort(404)

    def reading_of(key: str, given: MultiDict[str, str]) -> Reading:
        upload = shop.upload(key)
        return Reading(upload, folder, given, shop.rows(upload.corpus, _FILES) if upload.corpus else ())

    def start(
        command: str, arguments: list[str], options: dict[str, Any], work: Callable[..., Report]
    ) -> dict[str, str]:
        """A change to the corpus of the page of documents."""
        held = library.named(name := request.args.get("corpus", ""))
        line, back = (
            command_for(command, [held.path, *arguments], options),
            f"/corpora/documents?{urlencode(request.args)}",
        )
        return shop.start(lambda: Change(name, line, back, partial(work, library, name)))

    @app.get("/corpora")
    def corpora() -> str:
        sized = {name: path.stat() for name, path in library.files().items()}
        listed = [(name, one.st_size, datetime.date.fromtimestamp(one.st_mtime)) for name, one in sized.items()]
        return render_template("corpora.html", folder=folder, corpora=listed, shop=shop)

    @app.get("/corpora/documents")
    def documents() -> str:
        name, sought = request.args.get("corpus", ""), request.args.get("find", "").strip()
        found = [row for row in shop.rows(name, _DOCUMENTS) if sought.casefold() in str(row["name"]).casefold()]
        annotating.annotation(annotation := Form(MultiDict()))
        annotating.alignment(alignment := Form(MultiDict()))
        pages = _Pages.of(len(found), _DOCUMENTS_ON_A_PAGE)
        listed = {"rows": found[pages.start : pages.end], "pages": pages, "history": shop.rows(name, _HISTORY)}
        return render_template(
            "documents.html", corpus=name, sought=sought, annotation=annotation, alignment=alignment, **listed
        )

    @app.post("/corpora/annotate")
    def annotate() -> dict[str, str]:
        options = annotating.annotation(form := Form(request.form))
        _require_sound(form)
        model = options.pop("annotate")
        return start("annotate", [model], options, partial(changes.annotate, model=model, **options))

    @app.post("/corpora/align")
    def align() -> dict[str, str]:
        options = annotating.alignment(form := Form(request.form))
        _require_sound(form)
        return start("align", [], options, partial(changes.align, options=options))

    @app.post("/corpora/documents")
    def remove() -> dict[str, str]:
        name, ticked = request.args.get("corpus", ""), request.form.getlist("document")
        chosen = [row for row in shop.rows(name, _DOCUMENTS) if f"{row['doc_id']}:{row['name']}" in ticked]
        if not chosen or len(chosen) != len(ticked):
            raise CollocError("The corpus has changed. Reload the page." if ticked else "Tick some documents first.")
        # Another process may yet give a number to another document.
        values = {"ids": [row["doc_id"] for row in chosen], "names": [row["name"] for row in chosen]}
        where = with_literals("doc_id IN $ids AND name IN $names", values)
        return start("remove", [], {"where": where}, partial(changes.remove, where=where))

    @app.post("/uploads")
    def begin() -> dict[str, str]:
        if name := request.args.get("corpus", ""):
            library.named(name)
        if sum(not upload.is_left_over for upload in shop.waiting().values()) >= _MOST_UPLOADS:
            raise CollocError("Too many sets of files are waiting. Ingest or discard some, on the page of corpora.")
        shop.uploads[key := secrets.token_hex(8)] = Upload(name)
        return {"next": f"/uploads/{key}"}

    @app.post("/uploads/<key>/files")
    def receive(key: str) -> dict[str, str]:
        upload, request.max_content_length = shop.upload(key), int(1.01 * uploads.MOST_BYTES) + 1000
        shop.require_idle()
        try:
            with plain_errors():
                if number := request.headers.get(UNSTORED, type=int):
                    raise OSError(number, os.strerror(number), "the upload")
                names, files = request.form.getlist("name"), request.files.getlist("file")
        except RequestEntityTooLarge as error:
            raise CollocError(uploads.TOO_MUCH) from error
        for name, file in zip(names, files, strict=False):
            upload.add(name, file.stream)
        return {}

    @app.post("/uploads/<key>/take-out")
    def take_out(key: str) -> dict[str, str]:
        shop.require_idle()
        shop.upload(key).take_out(request.form["name"])
        return {}

    @app.post("/uploads/<key>/discard")
    def discard(key: str) -> dict[str, str]:
        shop.require_idle()
        shop.upload(key).close()
        return {"next": "/corpora"}

    @app.get("/uploads/<key>")
    def plan(key: str) -> str | Response:
        # As after Back, once the files have gone into a corpus or were discarded.
        if (change := shop.changes.get(shop.outcomes.get(key, ""))) and not change.failure:
            return report(shop.outcomes[key])
        if key not in shop.uploads or not shop.uploads[key].folder.exists():
            return redirect("/corpora")
        reading = reading_of(key, request.args)
        pages, worded = _Pages.of(len(reading.upload.sizes), ON_A_PAGE), changes.with_controls
        files = list(reading.listed(pages.start))
        return render_template("upload.html", key=key, it=reading, files=files, pages=pages, worded=worded)

    @app.post("/uploads/<key>")
    def build(key: str) -> dict[str, str]:
        reading = reading_of(key, request.form)
        _require_sound(reading.form)
        if not (reading.texts or (reading.metadata and reading.upload.corpus)):
            raise CollocError("There is no text yet. Drop some files.")
        if reading.replaces_corpus and not reading.may_replace:
            raise CollocError("That would replace what is there. If you mean it, tick “Replace”.")
        if reading.naming.clashes and reading.naming.choice not in (REPLACE, KEEP_BOTH):
            raise CollocError("The corpus has other files of these names. Tick “Keep both”, or tick “Replace”.")
        if reading.guesses not in ("", request.form.get("confirmed")):
            raise CollocError("Some files are not UTF-8. Check their lines below, and tick “These lines read rightly”.")
        # What has its usual value may have another for other files.
        changed = [(name, one.typed) for name, one in reading.form.fields.items() if one.typed != one.default]
        back, folders = (
            f"{request.path}?{urlencode(changed)}",
            (reading.staging / "texts", reading.staging / "metadata"),
        )

        def work() -> Report:
            if (report := changes.ingest(library, reading)).left_over:
                shop.uploads[key + _AGAIN] = report.left_over
            return report

        kept = {name: typed for name, typed in changed if not name.startswith("encoding")}
        kept |= {name: reading.form.fields[name].typed for name in ("metadata", "translations")}
        again = f"{request.path}{_AGAIN}?{urlencode(kept)}"
        return shop.start(lambda: Change(reading.name, reading.command, back, work, folders, again), key)

    @app.get("/changes/<key>")
    def report(key: str) -> str | Response:
        if not (change := shop.changes.get(key)):
            # The explorer was restarted since.
            return redirect("/corpora")
        return render_template("change.html", key=key, it=change, is_done=change.done.is_set())

    @app.get("/changes/<key>/progress")
    def progress(key: str) -> dict[str, Any]:
        return {"done": change_of(key).done.wait(_POLL_SECONDS), "label": change_of(key).label}

    @app.post("/changes/<key>/cancel")
    def cancel(key: str) -> dict[str, str]:
        change_of(key).cancel()
        return {}

    return app


def _require_sound(form: Form) -> None:
    if errors := [one.error for one in form.fields.values() if one.error]:
        raise CollocError(errors[0])
