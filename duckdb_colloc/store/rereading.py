"""Reads unchanged files again where a format before 3 stored them, without their spacing. Their documents stay."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..database.catalog import statement
from ..database.engine import Engine
from ..errors import CollocError
from ..output.terminal import hint
from ..readers.items import Item
from .ledger.plan import READ_AGAIN, Step
from .ledger.screening import Screening
from .removal import remove_tokens


class Rereading:
    """Each file is read to its end first, since today's readers may refuse it, or find other documents in it."""

    def __init__(self, folder: str | None, load_pipeline: Callable[[Any, bool, bool], Any]) -> None:
        self._folder = folder
        self._screening: Screening | None = None
        self._load_pipeline = load_pipeline

    def check(self, steps: Sequence[Step]) -> list[Step]:
        """Returns the steps that are to be read again, by doc_id. The others among them get another action."""
        for step in steps:
            if step.action == READ_AGAIN and step.earlier:
                self._check(step, step.earlier.doc_ids)
        return sorted((step for step in steps if step.action == READ_AGAIN), key=lambda step: step.doc_ids.start)

    def items(self, step: Step) -> Iterator[Item]:
        for _, items in self._screening.replay(step, None) if self._screening else ():
            yield from items

    def close(self) -> None:
        if self._screening:
            self._screening.close()

    def _check(self, step: Step, doc_ids: range) -> None:
        self._screening = self._screening or Screening(self._folder, 0)
        try:
            if step.options.pipeline:
                self._load_pipeline(step.options.pipeline, step.options.entities, step.options.skips_parser)
            self._screening.next_id = doc_ids.start
            self._screening.screen(step)
            problems = [problem for _, problem in step.left_out]
        except CollocError as error:
            problems = [str(error)]
        if problems:
            step.action, step.left_out = "unchanged", []
            hint(f"{step.label} stays without its spacing, as it cannot be read again. {problems[0]}")
        elif self._screening.next_id != doc_ids.stop:
            step.action = "replaced"
            hint(f"{step.label} is now cut into other documents than before, so they have new ids.")
        else:
            step.doc_ids = doc_ids


def take_out_tokens(engine: Engine, steps: Sequence[Step]) -> None:
    engine.task = "Removing the earlier tokens"
    bounds = {"starts": [step.doc_ids.start for step in steps], "stops": [step.doc_ids.stop for step in steps]}
    engine.script(statement("list_reread"), **bounds)
    remove_tokens(engine)
    engine.rows("DROP TABLE _removed")
