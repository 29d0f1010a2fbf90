"""The routes that list, make and change the corpora of a folder."""

import datetime
import os
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge

from ...analyses.core.statement import with_literals
from ...database.failures import plain_errors
from ...database.provenance import command_line
from ...errors import CollocError
from ...output.scratch import sweep
from ...store.ledger.places import place_of
from ..asking.jobs import wait_for
from ..asking.library import Library
from ..asking.questions import Scope
from ..building import changes, uploads
from ..building.changes import Change
from ..building.reading import MOST_LISTED, Reading
from ..building.uploads import Upload
from .receiving import UNSTORED

_POLL_SECONDS, _LONGEST_WAIT = 0.3, 60
_MOST_UPLOADS = 5
_DOCUMENTS = """SELECT doc_id, name, coalesce(last_position - first_position + 1, 0) AS tokens
FROM documents LEFT JOIN _extents USING (doc_id) ORDER BY doc_id"""
_HISTORY = """SELECT strftime(min(time), '%Y-%m-%d %H:%M') AS time, action, sum(documents)::BIGINT AS documents,
    count(*) AS inputs, min(input, 3) AS examples
FROM history GROUP BY change, action ORDER BY change DESC, action"""


class Workshop:
    """The uploads that wait, and the changes so far, each under the key in its address."""

    def __init__(self, library: Library) -> None:
        self.library, self._lock = library, threading.Lock()
        self.uploads: dict[str, Upload] = {}
        self.changes: dict[str, Change] = {}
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

    def start(self, make: Callable[[], Change]) -> dict[str, str]:
        with self._lock:
            self.require_idle()
            self.changes[key := secrets.token_hex(8)] = make()
        return {"next": f"/changes/{key}"}

    def rows(self, name: str, query: str) -> list[dict[str, Any]]:
        with self.library.named(name).reading() as edition:
            wait_for([job := edition.jobs.ask(Scope().ask("sql", query=query))], _LONGEST_WAIT)
        return list(job.answer.table.to_pylist()) if job.answer else abort(400, job.failure)

    def clashes(self, reading: Reading) -> dict[str, bool]:
        """The files whose names the corpus has, each with whether it takes the earlier one's place."""
        files = self.rows(reading.name, "SELECT name, place FROM _files") if reading.upload.corpus else []
        names, places = ({file[key] for file in files} for key in ("name", "place"))
        replaces = {name: place_of(os.path.realpath(reading.places[name])) in places for name in reading.texts}
        return {
            name: it_does for name, it_does in replaces.items() if it_does or name.removeprefix(reading.root) in names
        }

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

    @app.get("/corpora")
    def corpora() -> str:
        sized = {name: path.stat() for name, path in library.files().items()}
        listed = [(name, one.st_size, datetime.date.fromtimestamp(one.st_mtime)) for name, one in sized.items()]
        return render_template("corpora.html", folder=folder, corpora=listed, shop=shop)

    @app.get("/corpora/documents")
    def documents() -> str:
        name, sought = request.args.get("corpus", ""), request.args.get("find", "").strip()
        found = [row for row in shop.rows(name, _DOCUMENTS) if sought.casefold() in str(row["name"]).casefold()]
        listed = {"rows": found[:MOST_LISTED], "history": shop.rows(name, _HISTORY)[:MOST_LISTED]}
        return render_template("documents.html", corpus=name, sought=sought, total=len(found), **listed)

    @app.post("/corpora/documents")
    def remove() -> dict[str, str]:
        held, ticked = library.named(name := request.args.get("corpus", "")), request.form.getlist("document")
        chosen = [row for row in shop.rows(name, _DOCUMENTS) if f"{row['doc_id']}:{row['name']}" in ticked]
        if not chosen or len(chosen) != len(ticked):
            raise CollocError("The corpus has changed. Reload the page." if ticked else "Tick some documents first.")
        # Another process may yet give a number to another document.
        values = {"ids": [row["doc_id"] for row in chosen], "names": [row["name"] for row in chosen]}
        where = with_literals("doc_id IN $ids AND name IN $names", values)
        command = command_line(["duckdb-colloc", "remove", held.path, "--where", where])
        return shop.start(
            lambda: Change(name, command, request.full_path, lambda: changes.remove(library, name, where))
        )

    @app.post("/uploads")
    def begin() -> dict[str, str]:
        if name := request.args.get("corpus", ""):
            library.named(name)
        if len(shop.waiting()) >= _MOST_UPLOADS:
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
    def plan(key: str) -> str:
        reading = Reading(shop.upload(key), folder, request.args)
        return render_template("upload.html", key=key, it=reading, clashes=shop.clashes(reading))

    @app.post("/uploads/<key>")
    def build(key: str) -> dict[str, str]:
        reading, may_replace = Reading(shop.upload(key), folder, request.form), "replace" in request.form
        if errors := [one.error for one in reading.form.fields.values() if one.error]:
            raise CollocError(errors[0])
        if not (reading.texts or (reading.metadata and reading.upload.corpus)):
            raise CollocError("There is no text yet. Drop some files.")
        if not may_replace and (reading.replaces_corpus or any(shop.clashes(reading).values())):
            raise CollocError("That would replace what is there. If you mean it, tick “Replace”.")
        back = f"{request.path}?{urlencode([pair for pair in request.form.items(multi=True) if pair[0] != 'replace'])}"

        def work() -> list[str]:
            return changes.ingest(library, reading, may_replace)

        return shop.start(lambda: Change(reading.name, reading.command, back, work, str(reading.staging)))

    @app.get("/changes/<key>")
    def report(key: str) -> str:
        change = change_of(key)
        return render_template("change.html", key=key, it=change, is_done=change.done.is_set())

    @app.get("/changes/<key>/progress")
    def progress(key: str) -> dict[str, Any]:
        return {"done": change_of(key).done.wait(_POLL_SECONDS), "label": change_of(key).label}

    @app.post("/changes/<key>/cancel")
    def cancel(key: str) -> dict[str, str]:
        change_of(key).cancel()
        return {}

    return app
