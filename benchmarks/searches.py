"""Searches and sketches on an open corpus. P is the time of the Polars script."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from .bench import Bench, show
from .processes import Cost, job, medians, run

_QUERIES = ('"water"', '"decid.*"', '"in" "front" "of"', '"of" []{0,3} "water"', '"the" [] "of"', "water", "decid*")
# Each of those with a label or a structure follows the same query without.
_TAGGED_QUERIES = (
    '[pos="ADJ"] [pos="NOUN"]',
    '[pos="CCONJ"]',
    '<s> [pos="CCONJ"]',
    '[pos="NOUN"] "and" [pos="NOUN"]',
    'a:[pos="NOUN"] "and" b:[pos="NOUN"] :: a.lemma != b.lemma',
)
_WIDE_GAPS = {"[] []{0,50} []": "1GB", '[]* "the"': "1GB"}
_SEARCHED_COPIES = 50
_SKETCHED_TOKENS = 5_000_000


def searches(bench: Bench) -> None:
    corpus = bench.corpus_of_documents
    [script] = medians(bench.repeats, lambda: job("polars", bench.text)[0])
    show("P: the Polars script", script)
    _report(script, run(sys.executable, "-m", __name__, "search", corpus))
    for query, memory in _WIDE_GAPS.items():
        cost = run(
            sys.executable, "-m", "duckdb_colloc", "search", corpus, query, "--limit", "20", "--memory-limit", memory
        )
        show(f"search '{query}' in {memory}", cost, f"{cost.seconds / script.seconds:.2f} P")
    if bench.annotated is None:
        print("  Searches by tag, and sketches, need --annotated.")
        return
    for task in ("tagged", "sketch"):
        repeated = bench.folder / f"repeated_for_{task}.duckdb"
        run(sys.executable, "-m", __name__, f"repeat for {task}", bench.annotated, repeated)
        _report(script, run(sys.executable, "-m", __name__, task, repeated))


def _report(script: Cost, child: Cost) -> None:
    for label, seconds in json.loads(child.output.splitlines()[-1]).items():
        show(label, seconds, f"{seconds / script.seconds:.3f} P")


def _seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def _in_this_process(task: str, path: str, copy: str = "") -> dict[str, float]:
    import duckdb_colloc

    with duckdb_colloc.connect(path, read_only=True) as corpus:
        if task in ("search", "tagged"):
            queries = _QUERIES if task == "search" else _TAGGED_QUERIES
            return {f"50 lines and the count: {q}": _seconds(partial(corpus.search, q, limit=50)) for q in queries}
        size = corpus.info()["tokens"][0].as_py()
        if task == "sketch":
            work = {lemma: partial(corpus.sketch, lemma, limit=8) for lemma in ("opinion", "make")}
            work["great against large"] = partial(corpus.sketch, "great", versus="large", limit=8)
            return {f"sketch in {size / 1e6:.1f}M tokens: {label}": _seconds(one) for label, one in work.items()}
        copies = _SEARCHED_COPIES if task == "repeat for tagged" else -(-_SKETCHED_TOKENS // size)
        tokens = corpus.sql(_REPEATED, copies=copies, size=size)
    with duckdb_colloc.connect(Path(copy)) as repeated:
        repeated.ingest(tokens)
    return {}


_REPEATED = """
    SELECT copy * $size + doc_id AS doc_id, copy * $size + sentence_id AS sentence_id,
        copy * $size + position AS position, word, lemma, pos, copy * $size + head AS head, deprel
    FROM tokens, range($copies) AS copies (copy) ORDER BY 3
"""

if __name__ == "__main__":
    print(json.dumps(_in_this_process(*sys.argv[1:])))
