"""Brings a corpus file up to this release or, where it may not be written, a scratch copy of it."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ..database import versions
from ..database.catalog import statement
from ..database.drafts import Draft
from ..database.engine import Engine
from ..database.failures import plain_errors
from ..database.opening import Settings, open_database
from ..database.recognition import copy_database, state_of
from ..errors import CollocError
from ..output.scratch import scratch_folder
from ..output.terminal import hint
from .tables.caches import refresh, store_pairs
from .tables.imported import has_imported_counts
from .tables.languages import settle_case, settle_languages
from .tables.types import compose_text, infer_types


class ScratchCopy:
    """It is deleted when nothing refers to it any more. Until then it serves each reader of the unchanged file."""

    def __init__(self, path: Path, cleanup: ExitStack) -> None:
        self.path = path
        weakref.finalize(self, cleanup.close)


_copies: weakref.WeakValueDictionary[object, ScratchCopy] = weakref.WeakValueDictionary()
_announced: set[str] = set()
_copying = threading.Lock()


def upgrade(engine: Engine, folder: str | None) -> None:
    """`folder` is for what does not fit in memory."""
    with engine.change():
        engine.task = "Upgrading the corpus"
        is_older = engine.call(lambda: versions.read_record(engine.connection)).format_version < 4
        has_our_scores = engine.call(lambda: versions.migrate(engine.connection))
        if is_older:
            # Earlier formats kept whole paths, and left removed text in the file's bytes.
            engine.holds_leftovers = True
            compose_text(engine)
            infer_types(engine)
            settle_languages(engine)
        settle_case(engine)
        if has_our_scores:
            return
        if has_imported_counts(engine):
            engine.script(statement("unscore_pairs") + statement("order_pairs"))
            store_pairs(engine)
        else:
            engine.script(statement("forget_pairs"))
            refresh(engine, folder)


def upgraded_copy(path: Path, settings: Settings, remedy: str) -> ScratchCopy:
    """The file must be open, so that nobody changes it meanwhile."""
    with _copying:
        state = os.path.realpath(path), state_of(path)
        if copy := _copies.get(state):
            return copy
        if state[0] not in _announced:
            _announced.add(state[0])
            hint(f"{path} is from another release, so a temporary copy of it is converted and read. {remedy}")
        with _saying_where(path), ExitStack() as cleanup:
            parent = settings.get("temp_directory")
            folder = cleanup.enter_context(scratch_folder(None if parent is None else str(parent)))
            # A user's view may name the database, which is named after its file.
            target = Path(folder, path.name)
            copy_database(path, target)
            with closing(open_database(target, False, settings, engine_type=Draft)) as pool, pool.main() as engine:
                upgrade(engine, folder)
            _copies[state] = copy = ScratchCopy(target, cleanup.pop_all())
        return copy


@contextmanager
def _saying_where(path: Path) -> Iterator[None]:
    try:
        with plain_errors():
            yield
    except CollocError as error:
        raise CollocError(
            f"The temporary copy of {path} could not be made. {error} If it lacked room, give --spill-folder."
        ) from error
