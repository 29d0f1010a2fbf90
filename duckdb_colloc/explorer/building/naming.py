"""The name that each dropped file gets in the corpus, and which of them the corpus has already."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...readers.inputs.files import File
from ...store.ledger.entries import digest_of_file
from ...store.ledger.naming import distinct
from ...store.ledger.places import place_of
from ..widgets.form import Form
from .uploads import Upload, common_folder

REPLACE, KEEP_BOTH = "on", "both"


class Naming:
    """The files are read from `folder`, under their `names`. `known` has the corpus's rows of _files.

    The `cells` of the metadata may name the files with their folder, which then stays in their names.
    """

    def __init__(
        self,
        upload: Upload,
        texts: list[str],
        folder: Path,
        known: Sequence[dict[str, Any]],
        form: Form,
        cells: Sequence[str],
    ) -> None:
        digests, taken = {file["place"]: file["digest"] for file in known}, {file["name"] for file in known}
        real = os.path.realpath(folder)

        def earlier(name: str) -> str | None:
            return digests.get(place_of(os.path.join(real, *name.split("/")))) if digests else None

        # As on the command line, a folder that comes alone is no part of its documents' names.
        self.root = "" if upload.is_left_over else common_folder(texts)
        if self.root:
            short = [name.removeprefix(self.root) for name in texts]
            is_one_more = bool(taken) and all("/" in name for name in taken) and not all("/" in name for name in short)
            is_needed = (is_one_more or not {*cells}.isdisjoint(texts)) and not any(map(earlier, short))
            if form.flag("nested", "Keep the folder's name", is_needed, place="more"):
                self.root = ""
        self.names = {name: name if earlier(name) else name.removeprefix(self.root) for name in texts}
        # As when the corpus was made by the command. Such a file cannot be replaced from here.
        self.namesakes = {name for name, own in self.names.items() if own in taken and earlier(own) is None}
        versions = {name: digest for name, own in self.names.items() if (digest := earlier(own)) is not None}
        self.unchanged = {
            name for name, digest in versions.items() if digest == digest_of_file(File(str(upload.folder / name), ""))
        }
        changed = [name for name in versions if name not in self.unchanged]
        # The name of each changed file if its earlier version stays.
        apart = distinct([[name] for name in changed], taken | {*self.names.values()})
        self.clashes = dict(zip(changed, apart, strict=True))
        is_another_folder = self.root not in ("", f"{upload.corpus}/") and not self.unchanged and apart == changed
        self.usual_choice = KEEP_BOTH if changed and is_another_folder else ""
        self.choice = form.given.get("replace", self.usual_choice)

    @property
    def chosen(self) -> dict[str, str]:
        return self.names | (self.clashes if self.choice == KEEP_BOTH else {})
