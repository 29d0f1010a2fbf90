"""How many trends are found, and whether their bounds hold: python -m benchmarks.trend_quality inaugural.tar.gz."""

import sys
import tarfile
from pathlib import Path
from statistics import mean

import numpy as np
import pyarrow as pa

import duckdb_colloc

SHUFFLES = 20
_random = np.random.default_rng(0)
# Real collections are seldom even: most of their text is recent, or one document is far older than the rest.
CALENDARS = {
    "even": np.linspace(1790, 2020, 58),
    "mostly recent": 2020 - _random.exponential(15, 58),
    "one far older": np.array([1790, *np.linspace(1950, 2020, 57)]),
}
_FOUND = """
    WITH dates AS (SELECT unnest(range(1, len($years) + 1)) AS doc_id, unnest($years) AS year)
    SELECT item, robust_slope FROM trends('year', $source, 'dates', per := 1, min_count := 10) WHERE is_word(item)
"""


def ingest_inaugural(archive: Path, corpus: duckdb_colloc.Corpus) -> list[float]:
    """The year of each document."""
    with tarfile.open(archive) as files:
        texts = {
            Path(file.name).name: files.extractfile(file).read().decode(errors="replace")  # type: ignore[union-attr]
            for file in files
            if file.name.endswith(".txt")
        }
    corpus.ingest(texts=texts)
    return [float(name[:4]) for name in corpus.sql("SELECT name FROM documents ORDER BY doc_id")[0].to_pylist()]


def bounds(corpus: duckdb_colloc.Corpus, years: list[float], source: str = "lower_ids") -> dict[str, float]:
    """Of the words seen ten times, per year."""
    return dict(zip(*corpus.sql(_FOUND, years=years, source=source).to_pydict().values(), strict=True))


def found_by_chance(corpus: duckdb_colloc.Corpus, years: list[float], shuffles: int = SHUFFLES) -> float:
    shuffled = (np.random.default_rng(seed).permutation(years).tolist() for seed in range(shuffles))
    return mean(mean(map(bool, bounds(corpus, one).values())) for one in shuffled)


def simulated(corpus: duckdb_colloc.Corpus, years: np.ndarray, shape: float, words: int = 2000) -> tuple[float, int]:
    """The share of bounds that hold, and how many are not 0. A rate is linear in time, and level for 30% of the words.
    Each document multiplies it by a gamma variable, whose `shape` is small for bursts. One more word fills it up."""
    chance = np.random.default_rng(1)
    sizes = chance.integers(2, 12, len(years)) * words
    times = years - np.average(years, weights=sizes)
    slopes = chance.uniform(-1 / times.max(), -1 / times.min(), words) * (chance.random(words) < 0.7)
    expected = np.outer(np.exp(chance.uniform(2, 6, words)), sizes / sizes.sum()) * (1 + np.outer(slopes, times))
    counts = chance.poisson(expected * chance.gamma(shape, 1 / shape, expected.shape))
    counts = np.vstack([counts, sizes - counts.sum(axis=0)])
    word, document = (np.repeat(index.ravel(), counts.ravel()) for index in np.indices(counts.shape))
    drawn = pa.table({"doc_id": document + 1, "position": np.arange(len(word)), "number": word})
    corpus.connection.register("drawn", drawn)
    corpus.sql("CREATE OR REPLACE TABLE simulated AS SELECT *, 1 AS sentence_id, 'w' || number AS word FROM drawn")
    found = bounds(corpus, years.tolist(), "simulated")
    pairs = [(found[f"w{number}"], slope) for number, slope in enumerate(slopes) if f"w{number}" in found]
    holding = [min(slope, 0) <= bound <= max(slope, 0) for bound, slope in pairs]
    return mean(map(bool, holding)), sum(bound != 0 for bound, _ in pairs)


def main(archive: str) -> None:
    with duckdb_colloc.connect() as corpus:
        years = ingest_inaugural(Path(archive), corpus)
        found = bounds(corpus, years)
        print(f"{sum(map(bool, found.values()))} of {len(found):,} words have a trend")
        for name, dates in {"true": years, **CALENDARS}.items():
            print(f"{name} years, shuffled: {found_by_chance(corpus, list(dates)):.2%}")
        for name, dates in CALENDARS.items():
            for shape in (2, 0.3, 0.05):
                holds, trends = simulated(corpus, dates, shape)
                print(f"Simulated, {name} years, gamma shape {shape}: {holds:.1%} hold, {trends} trends")


if __name__ == "__main__":
    main(*sys.argv[1:])
