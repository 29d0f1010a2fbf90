"""What the analyses are methods of."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...database.pool import Pool
    from .sample import Sample
    from .work import Work


class Part:
    """A sample of an open corpus. `open_other` opens a corpus file, or makes a corpus of a list or of texts."""

    def __init__(
        self, pool: "Pool", sample: "Sample", work: "Work", open_other: Callable[[Any], AbstractContextManager["Part"]]
    ) -> None:
        self._pool, self._sample, self._work, self._open_other = pool, sample, work, open_other
