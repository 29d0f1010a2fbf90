"""Ingest with --annotate beside a bare `nlp.pipe`, on three of Austen's novels. Run as a module, this is that peer."""

import hashlib
import json
import os
import re
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from .bench import Bench, show
from .processes import Cost, colloc, medians, run

NOVELS = Path(__file__).parent.parent.parent / "shared" / "data" / "austen_novels.tar.gz"
MODEL = "en_core_web_sm"
HEADING = r"(?i)^(chapter|volume) \w+$"
_STORED = """
    SELECT sha256(string_agg(
        concat_ws(' ', word, lemma, pos, xpos, deprel, coalesce(head - position, 0), opens::INTEGER), chr(10)
        ORDER BY position
    )) AS digest, count(*) AS tokens
    FROM (SELECT *, position = min(position) OVER (PARTITION BY sentence_id) AS opens FROM tokens)
"""


def annotation(bench: Bench) -> None:
    if not NOVELS.exists():
        print(f"  left out: it needs {NOVELS}")
        return

    def bare() -> Cost:
        started = time.time()
        cost = run(sys.executable, "-m", __name__)
        finished, digest = json.loads(cost.output.splitlines()[-1])
        return Cost(finished - started, cost.peak_gb, digest)

    ours, theirs = medians(
        bench.repeats, lambda: bench.ingest(NOVELS, "--split-on", HEADING, "--annotate", MODEL, style="text"), bare
    )
    [stored] = json.loads(colloc("sql", bench.scratch, _STORED, "--to", "json").output)
    if stored["digest"] != theirs.output:
        raise SystemExit("The stored annotations differ from spaCy's.")
    show(f"nlp.pipe, n_process={os.cpu_count()}", theirs, f"the annotations of {stored['tokens']:,} tokens agree")
    show("ingest --split-on --annotate", ours, f"{ours.seconds / theirs.seconds:.2f} of it")
    pairs = colloc("run", bench.scratch, "dependency_collocations", "-p", "relation=dobj", "--unit", "lemma")
    best = ", ".join(" ".join(line.split()[:2]) for line in pairs.output.splitlines()[2:7])
    show("verbs and objects by lemma", pairs, best)


def _paragraphs() -> Iterator[str]:
    """With the spaces that an ingest puts in, where spaCy would leave two words as one."""
    from duckdb_colloc.text.paragraphs import paragraphs

    with tarfile.open(NOVELS) as archive:
        for novel in filter(None, map(archive.extractfile, archive)):
            lines = (
                "" if re.match(HEADING, line.strip()) else line.strip() for line in novel.read().decode().split("\n")
            )
            yield from (one.to_parse for one in paragraphs(["\n".join(lines)], 50_000))


def _pipe() -> None:
    import spacy

    docs = list(spacy.load(MODEL, exclude=["ner"]).pipe(_paragraphs(), n_process=os.cpu_count()))
    finished = time.time()
    lines = (
        f"{word} {word.lemma_} {word.pos_} {word.tag_} {word.dep_} {word.head.i - word.i} {word.is_sent_start:d}"
        for doc in docs
        for word in doc
    )
    print(json.dumps([finished, hashlib.sha256("\n".join(lines).encode()).hexdigest()]))


if __name__ == "__main__":
    _pipe()
