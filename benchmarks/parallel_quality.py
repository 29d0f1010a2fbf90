"""How well sentences and words are aligned: python -m benchmarks.parallel_quality TEXT_BERG UD_FOLDER XL_WA.

TEXT_BERG has de.tok, fr.tok and gold.tsv, UD_FOLDER the PUD treebanks as en.conllu and so on, and XL_WA a folder for
each language. eflomal is measured too if it is installed.
"""

import logging
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb_colloc

_BEADS = """
    SELECT list(line ORDER BY line) FILTER (doc_id = 1) AS one, list(line ORDER BY line) FILTER (doc_id = 2) AS other,
        min(score) AS score
    FROM alignments JOIN (
        SELECT sentence_id, row_number() OVER (PARTITION BY doc_id ORDER BY sentence_id) AS line
        FROM (SELECT DISTINCT doc_id, sentence_id FROM tokens)
    ) USING (sentence_id)
    GROUP BY segment_id
"""
Bead = tuple[tuple[int, ...], ...]
Counts = dict[str, Counter[str]]


@contextmanager
def _corpus(texts: dict[str, list[str]], aligned: bool = False) -> Iterator[duckdb_colloc.Corpus]:
    """Of lines of tokens, by their language."""
    with TemporaryDirectory() as folder, duckdb_colloc.connect() as corpus:
        for language, lines in texts.items():
            (path := Path(folder, f"text.{language}.tok")).write_text("\n".join(lines), encoding="utf-8")
            corpus.ingest(path, language=language, aligned=aligned)
        yield corpus


def _beads(texts: dict[str, list[str]]) -> dict[Bead, float]:
    """The numbers of each one's lines, from 1, and its score."""
    with _corpus(texts) as corpus:
        corpus.align()
        return {(tuple(row["one"]), tuple(row["other"])): row["score"] for row in corpus.sql(_BEADS).to_pylist()}


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def strict_f1(folder: Path) -> float:
    """A bead counts only if all its sentences are those that people aligned."""
    found = _beads({language: _lines(folder / f"{language}.tok") for language in ("de", "fr")})
    cells = (line.split("\t") for line in _lines(folder / "gold.tsv")[1:])
    beads = (tuple(tuple(map(int, re.findall(r"\d+", cell))) for cell in row) for row in cells)
    gold = {bead for bead in beads if all(bead)}
    for label, some in (
        ("over", {*found} - (doubts := {one for one in found if found[one] <= 0.9})),
        ("up to", doubts),
    ):
        print(f"  Of {len(some)} segments with a score {label} 0.9, {len(some & gold)} are right.")
    return 200 * len(gold & {*found}) / (len(gold) + len(found))


def pairs_found(folder: Path, language: str) -> float:
    """The share of the pairs with English, once a twentieth of each side's sentences are dropped."""
    chance, texts, kept = random.Random(1), {}, []
    for code in ("en", language):
        blocks = (folder / f"{code}.conllu").read_text(encoding="utf-8").strip().split("\n\n")
        kept.append(sorted(chance.sample(range(len(blocks)), len(blocks) * 19 // 20)))
        texts[code] = [" ".join(re.findall(r"(?m)^\d+\t([^\t]+)", blocks[number])) for number in kept[-1]]
    single = [(one[0], other[0]) for one, other in _beads(texts) if len(one) == len(other) == 1]
    return 100 * sum(kept[0][one - 1] == kept[1][other - 1] for one, other in single) / len({*kept[0]} & {*kept[1]})


def first_translations(folder: Path) -> dict[str, float]:
    """By method, the share of the English words with three links whose first translation is one that people linked.

    A translation of several words counts only if people linked just those.
    """
    labelled = [line.lower().split("\t") for part in ("dev", "test") for line in _lines(folder / f"{part}.tsv")]
    rows = labelled + [line.lower().split("\t") for line in _lines(folder / "train.tsv")]
    gold, phrases = _linked(labelled), set()
    for one, other, links in labelled:
        places = defaultdict(list)
        for own, partner in sorted(_places(links)):
            places[own].append(other.split()[partner])
        phrases |= {(one.split()[own], " ".join(words)) for own, words in places.items()}
    methods = {"ours": _ours(rows, folder.name), "Dice": _by_dice(rows)}
    methods |= {"eflomal": _by_eflomal(rows)} if find_spec("eflomal") else {}
    words = [word for word, links in gold.items() if links.total() >= 3 and word.isalpha()]

    def is_right(word: str, counts: Counter[str]) -> bool:
        first = min(counts, key=lambda translation: (-counts[translation], translation), default="")
        return first in gold[word] or (word, first) in phrases

    return {
        name: 100 * sum(is_right(word, found[word]) for word in words) / len(words) for name, found in methods.items()
    }


def _places(links: str) -> Iterator[tuple[int, int]]:
    return ((int(own), int(partner)) for own, partner in re.findall(r"(\d+)-(\d+)", links))


def _linked(rows: Iterable[list[str]]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for one, other, links in rows:
        for own, partner in _places(links):
            counts[one.split()[own]][other.split()[partner]] += 1
    return counts


def _ours(rows: list[list[str]], language: str) -> Counts:
    counts: Counts = defaultdict(Counter)
    with _corpus({"en": [row[0] for row in rows], language: [row[1] for row in rows]}, aligned=True) as corpus:
        for row in corpus.translations(to=language, min_count=1, words_only=False).to_pylist():
            counts[row["word"]][row["translation"]] = row["freq"]
    return counts


def _by_dice(rows: list[list[str]]) -> Counts:
    counts: Counts = defaultdict(Counter)
    own, others = (Counter(word for row in rows for word in set(row[side].split())) for side in (0, 1))
    for one, other, _ in rows:
        for word in set(one.split()):
            counts[word].update(set(other.split()))
    for word, together in counts.items():
        for partner in together:
            together[partner] = 2_000_000 * together[partner] // (own[word] + others[partner])
    return counts


def _by_eflomal(rows: list[list[str]]) -> Counts:
    """The links that its two directions share."""
    import eflomal

    with TemporaryDirectory() as folder:
        forth, back = Path(folder, "forth"), Path(folder, "back")
        sides = ([row[side] for row in rows] for side in (0, 1))
        eflomal.Aligner().align(*sides, links_filename_fwd=str(forth), links_filename_rev=str(back))
        shared = (
            " ".join({*one.split()} & {*other.split()}) for one, other in zip(_lines(forth), _lines(back), strict=True)
        )
        return _linked([one, other, links] for (one, other, _), links in zip(rows, shared, strict=True))


def main(text_berg: str, treebanks: str, xl_wa: str) -> None:
    logging.disable(logging.WARNING)
    print(f"Text+Berg, strict F1: {strict_f1(Path(text_berg)):.1f}")
    for language in ("fr", "de", "zh", "th"):
        print(f"English and {language}, pairs found: {pairs_found(Path(treebanks), language):.1f}%", flush=True)
    for folder in sorted(Path(xl_wa).iterdir()):
        shares = ", ".join(f"{name} {share:.1f}%" for name, share in first_translations(folder).items())
        print(f"First translations into {folder.name}: {shares}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
