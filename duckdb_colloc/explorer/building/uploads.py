"""Copies of the files that were dropped, in a temporary folder until they are ingested or discarded."""

import os
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from ...database.failures import plain_errors
from ...errors import CollocError
from ...output.scratch import scratch_folder
from ...readers.inputs.files import is_clutter

MOST_BYTES, MOST_FILES = 1_000_000_000, 20_000
LIMIT = f"{MOST_BYTES / 1e9:g} GB in {MOST_FILES:,} files"
TOO_MUCH = f"That is over the limit of {LIMIT}. Add it in parts, or use the command `ingest`, which has no limit."
_DEEPEST = 30


class Upload:
    """`corpus` names the one that they are for. It is empty for a new one."""

    def __init__(self, corpus: str) -> None:
        self.corpus, self._cleanup, self._lock = corpus, ExitStack(), threading.Lock()
        self.folder = Path(self._cleanup.enter_context(scratch_folder(None)))
        # By each file's path inside the folder.
        self.sizes: dict[str, int] = {}

    def add(self, name: str, content: IO[bytes]) -> None:
        """What `ingest` passes over in a folder, such as .DS_Store, is not kept."""
        parts = name.split("/")
        is_inside = not {"", ".", ".."} & {*parts} and all(part == Path(part).name for part in parts)
        if not is_inside or "\\" in name or "\0" in name or len(parts) > _DEEPEST:
            raise CollocError(f"“{name[:200]}” cannot be the name of a file here. Rename it.")
        if any(map(is_clutter, parts)):
            return
        size, path = content.seek(0, os.SEEK_END), self.folder.joinpath(*parts)
        with self._lock, plain_errors():
            sizes = self.sizes | {name: size}
            if len(sizes) > MOST_FILES or sum(sizes.values()) > MOST_BYTES:
                raise CollocError(TOO_MUCH)
            if path.exists():
                raise CollocError(f"“{name}” is here already. To put another in its place, take it out first.")
            path.parent.mkdir(parents=True, exist_ok=True)
            content.seek(0)
            try:
                with path.open("xb") as copy:
                    shutil.copyfileobj(content, copy)
            except OSError:
                path.unlink(missing_ok=True)
                raise
            self.sizes = sizes

    def take_out(self, name: str) -> None:
        with self._lock:
            if name in self.sizes:
                self.sizes = {other: size for other, size in self.sizes.items() if other != name}
                (self.folder / name).unlink()

    def close(self) -> None:
        self._cleanup.close()
