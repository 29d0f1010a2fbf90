"""How comparisons and distances do on a corpus: python -m benchmarks.comparisons brown.duckdb genre."""

import random
import sys
from statistics import mean

import duckdb_colloc

SPLITS = 10


def false_differences(corpus: duckdb_colloc.Corpus, size: int, others: int, splits: int = SPLITS) -> float:
    """The share of the 500 commonest words that differ between random groups of documents. None should."""
    words = corpus.subset(unit="lower").frequency(limit=500)["item"].to_pylist()
    documents, shares = corpus.sql("SELECT doc_id FROM documents ORDER BY doc_id")[0].to_pylist(), []
    for seed in range(splits):
        drawn = random.Random(seed).sample(documents, size + others)
        target, reference = (corpus.subset(f"doc_id IN {side}") for side in (drawn[:size], drawn[size:]))
        table = target.compare(dictionary={word: [word] for word in words}, reference=reference)
        shares.append(mean(table["supported"].to_pylist()))
    return mean(shares)


def nearest_alike(corpus: duckdb_colloc.Corpus, column: str) -> float:
    """The share of the documents whose nearest has their value in a column, among those that share it with any."""
    values = {row["doc_id"]: row[column] for row in corpus.sql("FROM documents").to_pylist()}
    shared = {value for value in values.values() if [*values.values()].count(value) > 1}
    pairs = [(values[row["a_doc_id"]], values[row["b_doc_id"]]) for row in corpus.distances(nearest=1).to_pylist()]
    return mean(one == other for one, other in pairs if one in shared)


def main(path: str, column: str) -> None:
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        documents = len(corpus.sql("FROM documents"))
        for size, others in ((5, 5), (5, documents - 5), (documents // 2, documents // 2)):
            print(f"{size} against {others} documents: {false_differences(corpus, size, others):.2%} of words differ")
        print(f"The nearest document has the same {column} for {nearest_alike(corpus, column):.1%}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
