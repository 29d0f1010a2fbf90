"""How the bounds hold on the Brown corpus: python -m benchmarks.robustness brown.tar.gz."""

import math
import random
import sys
import tarfile
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa

import duckdb_colloc

SPLITS = 10
FICTION = "genre IN ('fiction', 'mystery', 'science_fiction', 'adventure', 'romance')"


class FalseKeywords(NamedTuple):
    """The shares of the words seen 20 times that have a bound other than 0, and how many of any do after Bonferroni."""

    conservative: float
    robust: float
    range: float
    conservative_after_bonferroni: int
    robust_after_bonferroni: int
    range_after_bonferroni: int


def ingest_brown(archive: Path, folder: Path) -> None:
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    with duckdb_colloc.connect(folder / "brown.duckdb") as corpus:
        metadata = {"metadata": folder / "brown/cats.txt", "metadata_columns": "name,genre"}
        corpus.ingest(folder / "brown/c[a-r][0-9][0-9]", format="tagged", **metadata)


def replication(corpus: duckdb_colloc.Corpus) -> pa.Table:
    return corpus.subset(unit="lower").replicate(top_n=500)


def false_keywords(corpus: duckdb_colloc.Corpus, share: float) -> list[FalseKeywords]:
    """A random `share` of the documents against the rest. No word should be a keyword."""
    results = []
    for seed in range(SPLITS):
        part = corpus.subset(f"doc_id IN {random.Random(seed).sample(range(1, 501), round(500 * share))}", "lower")
        frequent = [row for row in part.keywords(min_count=0).to_pylist() if row["freq"] + row["reference_freq"] >= 20]
        corrected = part.keywords(min_count=0, bonferroni=True)
        bounds = ("conservative_log_ratio", "robust_log_ratio", "range_log_ratio")
        shares = [mean(row[bound] != 0 for row in frequent) for bound in bounds]
        results.append(FalseKeywords(*shares, *(sum(map(bool, corrected[bound].to_pylist())) for bound in bounds)))
    return results


def true_keywords(corpus: duckdb_colloc.Corpus) -> int:
    scores = corpus.subset(FICTION, "lower").keywords(min_count=0)["robust_log_ratio"]
    return sum(map(bool, scores.to_pylist()))


def keywords_that_hold(corpus: duckdb_colloc.Corpus, by: str) -> float:
    """Of the best 30 in half of each genre of 20 documents or more, the share whose log ratio in the other half reaches
    their bound."""
    held = []
    for genre in corpus.sql("SELECT genre FROM documents GROUP BY genre HAVING count(*) >= 20")[0].to_pylist():
        sides = [[f"genre {test} '{genre}' AND doc_id % 2 = {half}" for test in ("=", "<>")] for half in (0, 1)]
        (target, reference), (other_target, other_reference) = (map(corpus.subset, half) for half in sides)
        again = {row["word"]: row["log_ratio"] for row in other_target.keywords(other_reference).to_pylist()}
        best = target.keywords(reference, by=by).slice(0, 30).to_pylist()
        held += [again.get(row["word"], -math.inf) >= row[by] for row in best]
    return mean(held)


def main(archive: str) -> None:
    with TemporaryDirectory() as folder:
        ingest_brown(Path(archive), Path(folder))
        with duckdb_colloc.connect(Path(folder, "brown.duckdb"), read_only=True) as corpus:
            for row in replication(corpus).to_pylist():
                holds = "" if row["holds"] is None else f"{row['holds']:.1%} hold"
                print(f"{row['measure']:<24} {row['recurs']:6.1%} recur {holds:>12}")
            for share in (0.5, 0.1):
                for name, column in zip(
                    FalseKeywords._fields, zip(*false_keywords(corpus, share), strict=True), strict=True
                ):
                    print(f"{share:.0%} of the documents, {name}: mean {mean(column):.4g}, most {max(column):.4g}")
            for by in ("conservative_log_ratio", "robust_log_ratio"):
                print(f"{by}: {keywords_that_hold(corpus, by):.0%} of a half genre's best 30 hold in the other half")
            print(f"Fiction against the rest: {true_keywords(corpus)} robust keywords")


if __name__ == "__main__":
    main(*sys.argv[1:])
