"""How many of each measure's best pairs WordNet lists: python -m benchmarks.wordnet WORDNET_FOLDER CORPUS_FILE..."""

import logging
import re
import sys
from pathlib import Path
from statistics import mean

import duckdb_colloc

MEASURES = ("robust_mi", "robust_log_dice", "conservative_mi", "signed_log_likelihood", "mi3", "pmi")


def entries(wordnet: Path) -> set[str]:
    return {line.split(" ")[0] for path in wordnet.glob("index.*") for line in path.read_text().splitlines()}


def share_listed(corpus: duckdb_colloc.Corpus, listed: set[str], by: str, names: str) -> float:
    """Of the best 500 pairs of purely alphabetic words, in lower case."""
    ranked = corpus.subset(unit="lower").collocations(by=by, limit=1500, words_only=True, measures=[], names=names)
    pairs = [pair for row in ranked.to_pylist() if re.fullmatch("[a-z]+_[a-z]+", pair := f"{row['w1']}_{row['w2']}")]
    if len(pairs) < 500:
        raise SystemExit(f"Only {len(pairs)} of the best pairs by {by} are alphabetic.")
    return mean(pair in listed for pair in pairs[:500])


def main(wordnet: str, *paths: str) -> None:
    logging.disable(logging.WARNING)
    listed = entries(Path(wordnet))
    for path in paths:
        with duckdb_colloc.connect(path, read_only=True) as corpus:
            for by in MEASURES:
                hidden, shown = (share_listed(corpus, listed, by, names) for names in ("hide", "show"))
                print(f"{Path(path).stem:<12} {by:<22} {hidden:6.1%} without names {shown:6.1%} with them", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
