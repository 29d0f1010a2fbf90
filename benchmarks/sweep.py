"""Runs every job of sweep_jobs.py on each corpus, and again on a tenth of its text, its turns or its groups."""

import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from . import inputs, parallel
from .bench import Bench, show
from .processes import Cost, Failure, colloc, job, run, shell

if TYPE_CHECKING:
    from .sweep_jobs import Job

_MOST_GROWTH = 12
_SLOW_IN_P = 3
_GOLD = "SELECT w1, w2 FROM bigram_counts ORDER BY n12 DESC, w1, w2 LIMIT 1000"
# A corpus may lack the annotations or the speakers that a job needs, have those that it would add, or have more groups
# than a plot can show. A command may have no SQL to print.
_UNSUITED = re.compile(
    r"annotate|lacks annotations|has no part-of-speech tags|'speaker'|shows at most|No one statement gives these rows"
)


@dataclass
class Corpus:
    """What the capitals in a job's arguments stand for."""

    names: dict[str, object]
    costs: dict[tuple[str, str], Cost] = field(default_factory=dict)

    @classmethod
    def of(
        cls, bench: Bench, files: Path, style: str, groups: int = 15, group: str = "genre", lines: int = 100_000
    ) -> "Corpus":
        folder = next(path for n in count() if not (path := bench.folder / f"swept_{n}").exists())
        folder.mkdir()
        paths = {"DB": "corpus.duckdb", "SHEET": "sheet.csv", "GOLD": "gold.csv", "TEXT": "text.tok"}
        names = {name: folder / file for name, file in (paths | {"PHRASES": "phrases.tsv"}).items()}
        metadata, database = inputs.write_metadata(files, folder / "metadata.csv", groups), names["DB"]
        colloc("ingest", database, files, "--format", style, "--metadata", metadata)
        colloc("sql", database, f"CREATE TABLE gold AS {_GOLD}")
        colloc("sql", database, "FROM gold", "-o", names["GOLD"])
        colloc("search", database, "[]", "--sample", 2000, "-o", names["SHEET"])
        inputs.add_codes(names["SHEET"])
        colloc("sql", database, f"SELECT line FROM sentence_lines() LIMIT {lines}", "-o", folder / "text.txt")
        (folder / "text.txt").rename(names["TEXT"])
        colloc("learn-phrases", names["TEXT"], "--format", "tokenized", "--min-score", 2, "-o", names["PHRASES"])
        _save_views(database)
        return cls({**names, "FILES": files, "FORMAT": style, "GROUP": group})

    def time(self, job: "Job", limit: float) -> Cost:
        if (key := (job.door, job.label)) not in self.costs:
            self.costs[key] = self._measure(job, limit)
        return self.costs[key]

    def _measure(self, job: "Job", limit: float) -> Cost:
        from .sweep_jobs import PARALLEL

        database = Path(str(self.names["DB"]))
        if job.name in PARALLEL and not (database := database.with_name("parallel.duckdb")).exists():
            parallel.corpus_of(Path(str(self.names["TEXT"])), database.with_suffix(""))
        if job.door == "shell":
            return shell(database, *job.arguments, limit=limit)
        with TemporaryDirectory(dir=database.parent) as scratch:
            names = self.names | {name: Path(scratch, name.lower()) for name in ("NEW", "COPY", "BLANK", "INSTALLED")}
            names["DB"] = database
            if "COPY" in job.arguments:
                shutil.copyfile(database, str(names["COPY"]))
            for name in {"BLANK", "INSTALLED"} & {*job.arguments}:
                run(sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", names[name])
            if "INSTALLED" in job.arguments:
                colloc("install", names["INSTALLED"])
            pattern = re.compile(rf"\b({'|'.join(names)})\b(?! BY)")
            arguments = [pattern.sub(lambda found: str(names[found[0]]), one) for one in job.arguments]
            if job.door != "--sql":
                return colloc(*arguments, limit=limit)
            (script := Path(scratch, "script.sql")).write_text(colloc(*arguments, "--sql").output, encoding="utf-8")
            return shell(database, f".read {script}", limit=limit)


def _save_views(database: Path) -> None:
    from duckdb_colloc.analyses.core.work import Work

    for view in ("collocations", "texts/map"):
        Work.beside(database).write("view", Path(view).name, {"view": f"/{view}", "parameters": []})


def _brown(bench: Bench, tenth: bool) -> Corpus:
    if bench.brown is None:
        raise SystemExit("The sweep needs the folder of the tagged Brown corpus as --brown, or other --corpora.")
    (files := bench.folder / f"brown_{tenth}").mkdir()
    for file in sorted(bench.brown.glob("c[a-r][0-9][0-9]"))[:: 10 if tenth else 1]:
        shutil.copy(file, files)
    return Corpus.of(bench, files, "tagged")


@cache
def _text(bench: Bench, tenth: bool) -> Corpus:
    files = inputs.write_documents(bench.text, bench.folder / "tenth", every=10) if tenth else bench.documents
    return Corpus.of(bench, files, "tokenized", lines=10_000 if tenth else 100_000)


def _turns(bench: Bench, tenth: bool) -> Corpus:
    files = inputs.write_turns(bench.text, bench.folder / f"turns_{tenth}", 10_000 if tenth else 100_000)
    return Corpus.of(bench, files, "conllu", group="speaker")


def _groups(bench: Bench, tenth: bool) -> Corpus:
    return _text(bench, False) if tenth else Corpus.of(bench, bench.documents, "tokenized", groups=150)


CORPORA: dict[str, Callable[[Bench, bool], Corpus]] = {
    "brown": _brown,
    "text": _text,
    "turns": _turns,
    "groups": _groups,
}


def sweep(bench: Bench) -> None:
    # It imports DuckDB, which would add to the peak memory of what the other sections start.
    from .sweep_jobs import every_job

    jobs = every_job()
    if unknown := set(bench.names) - {one.name for one in jobs}:
        raise SystemExit(f"There is no macro, saved query or command {unknown}.")
    jobs = [one for one in jobs if one.name in bench.names or not bench.names]
    show("P: the Polars script", script := job("polars", bench.text)[0])
    slow, faults = [], []
    for name in bench.corpora:
        print(f"  On {name}, and on a tenth")
        whole, tenth = (CORPORA[name](bench, is_tenth) for is_tenth in (False, True))
        # No job takes less than its door takes to open, so a short one cannot have grown too fast.
        openings = _opening_times(tenth)
        for one in filter(_has_groups, jobs) if name == "groups" else jobs:
            label = f"{name}, {one.door}: {one.label}"
            try:
                cost = whole.time(one, bench.limit)
                may_have_grown = cost.seconds > _MOST_GROWTH * openings[one.door in ("shell", "--sql")]
                growth = cost.seconds / tenth.time(one, bench.limit).seconds if may_have_grown else 0
            except Failure as failure:
                print(f"  {label}: {failure.last_words[:200]}", flush=True)
                faults += [f"{label}: {failure.last_words}"] * (not _UNSUITED.search(failure.last_words))
                continue
            show(label, cost, f"{cost.seconds / script.seconds:.2f} P" + f", {growth:.1f} times a tenth" * bool(growth))
            slow += [(label, cost)] * (cost.seconds > _SLOW_IN_P * script.seconds)
            faults += [f"{label} takes {growth:.1f} times as long as on a tenth."] * (growth > _MOST_GROWTH)
    print(f"  Over {_SLOW_IN_P} P: {len(slow)} jobs")
    for label, cost in sorted(slow, key=lambda one: -one[1].seconds):
        show(label, cost, f"{cost.seconds / script.seconds:.2f} P")
    if faults:
        raise SystemExit("\n".join(["These failed, ran out of time or grew too fast:", *faults]))


def _opening_times(corpus: Corpus) -> dict[bool, float]:
    """By whether the door is the shell. Each is the least of three."""
    database = Path(str(corpus.names["DB"]))
    return {
        True: min(shell(database, "SELECT 1").seconds for _ in range(3)),
        False: min(colloc("sql", database, "SELECT 1").seconds for _ in range(3)),
    }


def _has_groups(one: "Job") -> bool:
    call = one.arguments[-1].rpartition("max(hash(")[2]
    return "GROUP" in one.label or "'genre'" in call or "'groups'" in call
