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

_QUERIES = ("water", "decid*", '"of" []{0,3} "water"', '"the" [] "of"')
_SKETCHED_TOKENS = 5_000_000


def searches(bench: Bench) -> None:
    corpus = bench.corpus_of_documents
    [script] = medians(bench.repeats, lambda: job("polars", bench.text)[0])
    show("P: the Polars script", script)
    _report(script, run(sys.executable, "-m", __name__, "search", corpus))
    if bench.annotated is None:
        print("  Sketches need --annotated.")
        return
    run(sys.executable, "-m", __name__, "repeat", bench.annotated, bench.folder / "repeated.duckdb")
    _report(script, run(sys.executable, "-m", __name__, "sketch", bench.folder / "repeated.duckdb"))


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
        if task == "search":
            return {f"50 lines and the count: {q}": _seconds(partial(corpus.search, q, limit=50)) for q in _QUERIES}
        size = corpus.info()["tokens"][0].as_py()
        if task == "sketch":
            work = {lemma: partial(corpus.sketch, lemma, limit=8) for lemma in ("opinion", "make")}
            work["great against large"] = partial(corpus.sketch, "great", versus="large", limit=8)
            return {f"sketch in {size / 1e6:.1f}M tokens: {label}": _seconds(one) for label, one in work.items()}
        tokens = corpus.sql(_REPEATED, copies=-(-_SKETCHED_TOKENS // size), size=size)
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
