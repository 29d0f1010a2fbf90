"""Work that is timed in a process of its own: the peers' rankings, and our estimators."""

import heapq
import json
import resource
import statistics
import sys
import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

from .processes import gigabytes

Report = dict[str, Any]


def nltk(path: str) -> Report:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
    from nltk.probability import SimpleGoodTuringProbDist

    finder = BigramCollocationFinder.from_documents(_sentences(path))
    report = _finished(finder.nbest(BigramAssocMeasures.likelihood_ratio, 40))
    smoothing = _seconds(lambda: SimpleGoodTuringProbDist(finder.ngram_fd, bins=finder.word_fd.B() ** 2))
    return report | {"counts": _digest(finder.ngram_fd.values()), "simple_good_turing": smoothing}


def gensim(path: str) -> Report:
    from gensim.models.phrases import Phrases

    model = Phrases(_sentences(path), min_count=1, threshold=0.9, scoring="npmi", max_vocab_size=2**62, delimiter=" ")
    scores = model.export_phrases()
    report = _finished(heapq.nlargest(40, scores, key=scores.get))
    return report | {"counts": _digest([count for phrase, count in model.vocab.items() if " " in phrase])}


def polars(path: str) -> Report:
    import polars as pl

    tokens = (
        pl.scan_lines(path)
        .with_row_index("sentence")
        .select("sentence", w1=pl.col("line").str.split(" "))
        .explode("w1")
        .filter(pl.col("w1") != "")
        .with_columns(pl.col("w1").cast(pl.Categorical))
        # Both counts read the tokens. Left lazy, the script splits the text for each, and is much slower.
        .collect(engine="streaming")
        .lazy()
    )
    pairs = (
        tokens.with_columns(w2=pl.col("w1").shift(-1), next_sentence=pl.col("sentence").shift(-1))
        .filter(pl.col("sentence") == pl.col("next_sentence"))
        .group_by("w1", "w2")
        .len("n12")
    )
    words = tokens.group_by("w1").len("n1")
    scored = (
        pairs.join(words, on="w1")
        .join(words.select(w2="w1", n2="n1"), on="w2")
        .with_columns(ratio=pl.col("n12") / pl.col("n1") / pl.col("n2"))
    )
    report = _finished(scored.top_k(40, by="ratio").collect(engine="streaming"))
    return report | {"counts": _digest(pairs.collect(engine="streaming")["n12"].to_list())}


def polars_lower(path: str) -> Report:
    import polars as pl

    # Each spelling is folded once, and the tokens are mapped by its id.
    classes = pl.scan_parquet(f"{path}/words.parquet").select(
        "word_id", w1=pl.col("word").str.to_lowercase().cast(pl.Categorical)
    )
    tokens = pl.scan_parquet(f"{path}/tokens.parquet").join(classes, on="word_id", maintain_order="left")
    tokens = tokens.collect(engine="streaming").lazy()
    words, pairs = tokens.group_by("w1").len("n1"), _polars_pairs(tokens, 1).group_by("w1", "w2").len("n12")
    return _polars_top(pairs.join(words, on="w1").join(words.select(w2="w1", n2="n1"), on="w2"))


def polars_window(path: str) -> Report:
    import polars as pl

    tokens = pl.read_parquet(f"{path}/tokens.parquet").lazy().rename({"word_id": "w1"})
    near = pl.concat(_polars_pairs(tokens, distance) for distance in range(1, 6))
    pairs = near.group_by("w1", "w2").len("n12").collect(engine="streaming").lazy()
    firsts, seconds = (pairs.group_by(f"w{side}").agg(pl.sum("n12").alias(f"n{side}")) for side in (1, 2))
    return _polars_top(pairs.join(firsts, on="w1").join(seconds, on="w2"))


def _polars_pairs(tokens: Any, distance: int) -> Any:
    import polars as pl

    shifted = tokens.with_columns(w2=pl.col("w1").shift(-distance), later=pl.col("sentence_id").shift(-distance))
    return shifted.filter(pl.col("sentence_id") == pl.col("later")).select("w1", "w2")


def _polars_top(counts: Any) -> Report:
    import polars as pl

    scored = counts.with_columns(ratio=pl.col("n12") / pl.col("n1") / pl.col("n2"))
    return _finished(scored.top_k(40, by="ratio").collect(engine="streaming"))


def stored(path: str) -> Report:
    import duckdb_colloc

    with duckdb_colloc.connect(path, read_only=True) as corpus:
        middling = "SELECT word, freq FROM word_counts WHERE is_word(word) ORDER BY abs(freq - 1000), word LIMIT 1"
        [node] = corpus.sql(middling).to_pylist()
        return _finished([]) | {
            "counts": _digest(corpus.sql("SELECT n12 FROM bigram_counts")["n12"].to_pylist()),
            "node": node,
            "simple_good_turing": _seconds(lambda: corpus.estimate("simple_good_turing")),
            "enhanced_good_turing": _seconds(lambda: corpus.estimate("enhanced_good_turing")),
            "collocates": _seconds(lambda: corpus.collocates(node["word"], limit=40, measures=[])),
            "concordance": _seconds(lambda: corpus.concordance(node["word"])),
        }


def _sentences(path: str) -> Iterator[list[str]]:
    with open(path, encoding="utf-8") as lines:
        yield from map(str.split, lines)


def _finished(top: Collection[Any]) -> Report:
    print(top)
    return {"finished": time.time(), "peak_gb": gigabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)}


def _digest(counts: Collection[int]) -> dict[str, int]:
    return {"pair types": len(counts), "pairs": sum(counts), "sum of squares": sum(n * n for n in counts)}


def _seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (nltk, gensim, polars, polars_lower, polars_window, stored)}
    print(json.dumps(jobs[sys.argv[1]](sys.argv[2])))
