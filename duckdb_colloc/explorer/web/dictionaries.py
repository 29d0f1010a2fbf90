"""The route that saves a dictionary, typed or dropped."""

import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, request
from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from ...analyses.coding.dictionaries import read_dictionary
from ...analyses.core.work import Work, require_name
from ...errors import CollocError
from ...output.terminal import listener
from ..asking.dictionaries import from_typed
from ..asking.library import Library

_LARGEST_FILE = 20_000_000
# A dictionary is not ingested, and has no options for reading.
_FOR_INGEST = re.compile(r"(Save it as UTF-8, or|Leave it out, check) .*")


class _Listener:
    def __init__(self) -> None:
        self.hints: list[str] = []

    def hint(self, message: str) -> None:
        self.hints.append(message)

    def progress(self, label: str) -> None:
        pass


def routes(library: Library) -> Blueprint:
    app = Blueprint("dictionaries", __name__)

    @app.post("/saved/dictionary")
    def save() -> dict[str, Any]:
        request.max_content_length = _LARGEST_FILE
        work, file, form = library.named(request.args.get("corpus", "")).work, request.files.get("file"), request.form
        if not (name := form.get("name", "").strip() or (Path(file.filename or "").stem if file else "")):
            raise CollocError("Give the dictionary a name.")
        entries, hints = _dropped(file) if file else (read_dictionary(from_typed(form.get("typed", "")), work), [])
        with work.changing():
            taken = [one for one in work.names("dictionary") if one.casefold() == name.casefold()]
            if taken and not (taken == [name] == [form.get("was")]):
                raise CollocError(f"There is a dictionary “{taken[0]}” already. Give another name, or open that one.")
            work.write("dictionary", require_name(name), entries)
        kept = [pair for pair in request.args.items(multi=True) if pair[0] != "dictionary"]
        return {"next": f"/compare/dictionary?{urlencode([*kept, ('dictionary', name)])}", "notice": " ".join(hints)}

    return app


def _dropped(file: FileStorage) -> tuple[dict[str, list[str]], list[str]]:
    """With what was left out of it. Messages have the name that the user knows."""
    known_as, heard = file.filename or "", _Listener()
    earlier = listener.set(heard)
    with tempfile.TemporaryDirectory() as folder:
        file.save(path := str(Path(folder, secure_filename(f"dictionary{Path(known_as).suffix[:10]}"))))
        try:
            return read_dictionary(path, Work(None)), [hint.replace(path, known_as) for hint in heard.hints]
        except CollocError as error:
            message = _FOR_INGEST.sub("Save it as text in UTF-8, which Excel calls “CSV UTF-8”.", str(error))
            raise CollocError(message.replace(path, known_as)) from error
        finally:
            listener.reset(earlier)
