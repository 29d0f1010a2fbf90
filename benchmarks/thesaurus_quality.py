"""Beside word2vec, by WordNet: python -m benchmarks.thesaurus_quality brown.tar.gz WORDNET_FOLDER."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
from gensim.models import Word2Vec
from scipy.sparse import csr_array

import duckdb_colloc

from .robustness import ingest_brown

# A hypernym, an antonym and a similar adjective.
_POINTERS = ("@", "!", "&")
_VECTORS = """
    WITH ids AS (FROM _ids('lower_ids')), lexicon AS MATERIALIZED (FROM _lexicon('lower_ids')),
    listed AS MATERIALIZED (FROM _context_words('lexicon'))
    SELECT word, 5 * context + place + 2 AS cell, weight
    FROM _context_vectors('ids', 'lexicon', 'listed') INNER JOIN listed USING (id)
    WHERE word IN (SELECT unnest($words))
"""
_SENTENCES = "SELECT list(lower(word) ORDER BY position) FROM tokens GROUP BY sentence_id ORDER BY sentence_id"
Synsets = dict[str, set[tuple[str, str]]]


def read_wordnet(folder: Path) -> tuple[Synsets, Synsets]:
    """Each word's synsets, and those with the ones that they point to."""
    own, near = defaultdict(set), defaultdict(set)
    for line in (line for path in folder.glob("data.*") for line in path.read_text().splitlines() if line[0] != " "):
        fields = line.split()
        synset, end = (fields[0], fields[2].replace("s", "a")), 4 + 2 * int(fields[3], 16)
        pointers = (fields[end + 1 + 4 * number :][:3] for number in range(int(fields[end])))
        linked = {(offset, kind.replace("s", "a")) for sign, offset, kind in pointers if sign in _POINTERS}
        for word in (written.lower().partition("(")[0] for written in fields[4:end:2]):
            own[word].add(synset)
            near[word] |= {synset, *linked}
    return own, near


def our_cosines(corpus: duckdb_colloc.Corpus, words: list[str]) -> np.ndarray:
    """From the vectors that `similar` compares, all at once."""
    cells, places = corpus.sql(_VECTORS, words=words).to_pydict(), {word: row for row, word in enumerate(words)}
    vectors = csr_array((cells["weight"], ([places[word] for word in cells["word"]], cells["cell"])))
    products = (vectors @ vectors.T).toarray()
    return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))


def their_cosines(corpus: duckdb_colloc.Corpus, words: list[str], **settings: int) -> np.ndarray:
    model = Word2Vec(corpus.sql(_SENTENCES)[0].to_pylist(), workers=1, seed=0, **settings).wv
    vectors = np.array([model.get_vector(word, norm=True) for word in words])
    return vectors @ vectors.T


def main(archive: str, wordnet: str) -> None:
    own, near = read_wordnet(Path(wordnet))
    with TemporaryDirectory() as folder:
        ingest_brown(Path(archive), Path(folder))
        with duckdb_colloc.connect(Path(folder, "brown.duckdb"), read_only=True) as corpus:
            counts = corpus.sql("SELECT word, freq FROM word_counts('lower_ids') WHERE freq >= 20 ORDER BY word")
            freq = {word: count for word, count in zip(*counts.to_pydict().values(), strict=True) if word in own}
            words = list(freq)
            for name, cosines in {
                "similar": our_cosines(corpus, words),
                "word2vec, gensim's defaults": their_cosines(corpus, words),
                "word2vec, window 2, 20 epochs": their_cosines(corpus, words, window=2, epochs=20),
            }.items():
                np.fill_diagonal(cosines, -1)
                best = zip(words, (words[place] for place in cosines.argmax(axis=1)), strict=True)
                judged = [(word, other) for word, other in best if 50 <= freq[word] <= 1000]
                neighbours = mean(bool(near[word] & near[other]) for word, other in judged)
                linked = mean(bool(near[word] & own[other] or own[word] & near[other]) for word, other in judged)
                print(f"{name:<32}{neighbours:6.1%} are neighbours, {linked:.1%} directly, of {len(judged):,} words")


if __name__ == "__main__":
    main(*sys.argv[1:])
