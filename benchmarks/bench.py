"""What the benchmark's sections share."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from . import inputs
from .processes import Cost, colloc, job


@dataclass(eq=False)
class Bench:
    text: Path
    folder: Path
    repeats: int
    generated_tokens: int
    annotated: Path | None
    # For the sweep.
    brown: Path | None
    corpora: list[str]
    names: list[str]
    limit: float
    # What a section has measured, for later ones to compare with.
    costs: dict[str, Cost] = field(default_factory=dict)

    @property
    def scratch(self) -> Path:
        return self.folder / "scratch.duckdb"

    def ingest(self, text: Path, *options: object, style: str = "tokenized") -> Cost:
        self.scratch.unlink(missing_ok=True)
        return colloc("ingest", self.scratch, text, "--format", style, *options)

    def ingest_and_top(self, text: Path, *options: object) -> Cost:
        return self.ingest(text, *options) + colloc("top", self.scratch, "--to", "csv", *options)

    @cached_property
    def corpus(self) -> Path:
        self.ingest(self.text)
        return self.scratch.rename(self.folder / "corpus.duckdb")

    @cached_property
    def documents(self) -> Path:
        return inputs.write_documents(self.text, self.folder / "documents")

    @cached_property
    def corpus_of_documents(self) -> Path:
        self.ingest(self.documents)
        return self.scratch.rename(self.folder / "documents.duckdb")

    @cached_property
    def stored(self) -> dict[str, Any]:
        return job("stored", self.corpus)[1]

    def peer(self, name: str) -> tuple[Cost, dict[str, Any]]:
        cost, report = job(name, self.text)
        if report["counts"] != self.stored["counts"]:
            raise SystemExit(f"{name} counted {report['counts']}, and duckdb-colloc {self.stored['counts']}.")
        return cost, report


def show(label: str, cost: Cost | float, remark: str = "") -> None:
    figures = cost if isinstance(cost, Cost) else f"{cost:8.3f} s{'':10}"
    print(f"  {label:<62}{figures}   {remark}".rstrip(), flush=True)


def size_of(database: Path) -> dict[str, Any]:
    # A notice may come first.
    output = colloc("info", database, "--to", "json").output
    return dict(json.loads(output[output.index("[{") :])[0])
