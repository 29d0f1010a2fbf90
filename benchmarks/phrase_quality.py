"""Phrase models of Brown against WordNet: python -m benchmarks.phrase_quality brown.tar.gz WORDNET_FOLDER."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models.phrases import Phrases

import duckdb_colloc

from .robustness import ingest_brown

_SENTENCES = "SELECT list(word ORDER BY position) FROM tokens GROUP BY sentence_id ORDER BY sentence_id"
_is_alphabetic_pair = re.compile("[A-Za-z]+ [A-Za-z]+").fullmatch


def compare(text: duckdb_colloc.Subset, entries: set[str]) -> None:
    def report(label: str, pairs: list[str]) -> None:
        listed = sum(pair.lower().replace(" ", "_") in entries for pair in pairs)
        print(f"  {label:<36}{len(pairs):6,} pairs, {listed} in WordNet ({listed / len(pairs):.0%})")

    def our_pairs(**options: float) -> list[str]:
        return list(filter(_is_alphabetic_pair, text.phrase_model(**options).table["phrase"].to_pylist()))

    learnt = Phrases(text.sql(_SENTENCES).column(0).to_pylist(), delimiter=" ").export_phrases()
    theirs = list(filter(_is_alphabetic_pair, learnt))
    report("gensim's defaults", theirs)
    report("as many of ours, best first", our_pairs(min_score=3)[: len(theirs)])
    report("our defaults", ours := our_pairs())
    report("as many of gensim's, best first", sorted(theirs, key=lambda pair: (-learnt[pair], pair))[: len(ours)])


def main(archive: str, wordnet: str) -> None:
    entries = {line.split(" ")[0] for path in Path(wordnet).glob("index.*") for line in path.read_text().splitlines()}
    with TemporaryDirectory() as folder:
        ingest_brown(Path(archive), Path(folder))
        with duckdb_colloc.connect(Path(folder, "brown.duckdb"), read_only=True) as corpus:
            for unit in ("word", "lower"):
                print(f"By {unit}")
                compare(corpus.subset(unit=unit), entries)


if __name__ == "__main__":
    main(*sys.argv[1:])
