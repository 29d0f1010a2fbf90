"""A parallel corpus of any size: the text, and a made-up translation that spells no word alike."""

import hashlib
import random
import shutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

from .processes import Cost, colloc

_MOST_SEGMENTS, _LONGEST = 1_000_000, 24
_LETTERS = bytes(b"aeioubdfgklmnprstv"[byte % 18] for byte in range(256))


@cache
def _translated(word: str) -> str:
    return hashlib.shake_128(word.encode()).digest(len(word) + 1).translate(_LETTERS).decode()


def _segments(text: Path) -> Iterator[list[str]]:
    with text.open(encoding="utf-8") as lines:
        for words in map(str.split, lines):
            yield from (words[start : start + _LONGEST] for start in range(0, len(words), _LONGEST))


def write_pair(text: Path, folder: Path, segments: int = _MOST_SEGMENTS, dropped: float = 0) -> int:
    """Returns the number of segments. A translation lacks a tenth of the words, and has two of the rest swapped."""
    folder.mkdir()
    chance, count = random.Random(1), 0
    with (
        open(folder / "text.en.tok", "w", encoding="utf-8") as one,
        open(folder / "text.de.tok", "w", encoding="utf-8") as other,
    ):
        for words in islice(_segments(text), segments):
            kept = [_translated(word) for word in words if chance.random() > 0.1] or ["ja"]
            place, count = chance.randrange(len(kept)), count + 1
            kept[place : place + 2] = kept[place : place + 2][::-1]
            for file, side in ((one, words), (other, kept)):
                if chance.random() >= dropped:
                    print(*side, file=file)
    return count


def corpus_of(text: Path, folder: Path) -> tuple[Path, int]:
    """With the number of its segments."""
    segments = write_pair(text, folder)
    colloc("ingest", database := folder.with_suffix(".duckdb"), folder, "--aligned")
    return database, segments


def rows(text: Path, folder: Path) -> dict[str, tuple[Callable[[], Cost], float | None]]:
    """For the section `analyses`, each with its target in P."""
    database, segments = corpus_of(text, folder / "parallel")
    work: dict[str, tuple[Callable[[], Cost], float | None]] = {
        f"{command} {word} {flag} de, in {segments:,} segments": (
            partial(colloc, command, database, word, flag, "de", "--limit", 40),
            target,
        )
        for command, word, flag, target in (
            ("translations", "water", "--to", 1),
            ("translations", "the", "--to", 1),
            ("search", "water", "--aligned", None),
        )
    }
    for size in (segments // 100, segments // 10):
        write_pair(text, files := folder / f"unaligned_{size}", size, dropped=0.05)
        for language in ("en", "de"):
            colloc("ingest", files.with_suffix(".duckdb"), files / f"text.{language}.tok", "--language", language)
        work[f"align, {size:,} sentences"] = partial(_align, files.with_suffix(".duckdb")), None
    return work


def _align(database: Path) -> Cost:
    return colloc("align", shutil.copyfile(database, database.with_name("aligned.duckdb")))
