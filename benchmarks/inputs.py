"""The texts that the benchmark makes for itself."""

import csv
import sys
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .processes import run


def write_zipf(path: Path, tokens: int) -> Path:
    run(sys.executable, "-m", "benchmarks.zipf", path, tokens)
    return path


def write_plain(text: Path, path: Path) -> Path:
    """In NFC, with single spaces. We would do that anyway, and the peers would count differently without it."""
    with text.open(encoding="utf-8-sig") as lines, path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(unicodedata.normalize("NFC", line).split()) + "\n" for line in lines)
    return path


def write_start(text: Path, path: Path, size: int, line_end: bytes = b"\n") -> Path:
    """The lines within the first `size` bytes."""
    with path.open("wb") as file:
        for line in _lines(text):
            if (size := size - len(line)) < 0:
                break
            file.write(line.removesuffix(b"\n") + line_end)
    return path


def write_sample(text: Path, path: Path, every: int) -> Path:
    with path.open("wb") as file:
        file.writelines(islice(_lines(text), 0, None, every))
    return path


def write_small_files(text: Path, folder: Path, files: int) -> Path:
    total = sum(1 for _ in _lines(text))
    lines = _lines(text)
    folder.mkdir()
    for number in range(files):
        share = total * (number + 1) // files - total * number // files
        (folder / f"{number:05}.txt").write_bytes(b"".join(islice(lines, share)))
    return folder


def write_documents(text: Path, folder: Path, every: int = 1) -> Path:
    """In files of 2,000 lines, of which one in `every` is kept."""
    lines = _lines(text)
    folder.mkdir()
    for number, document in enumerate(iter(lambda: b"".join(islice(lines, 2000)), b"")):
        if number % every == 0:
            (folder / f"{number:05}.tok").write_bytes(document)
    return folder


def write_turns(text: Path, folder: Path, turns: int) -> Path:
    """Lines of the text as turns, ten to a speaker, in 20 CoNLL-U files with made-up tags and dependencies."""
    lines = (line.decode().split() for line in _lines(text) if line.strip())
    folder.mkdir()
    for number in range(20):
        with (folder / f"{number:02}.conllu").open("w", encoding="utf-8") as file:
            for turn, words in enumerate(islice(lines, turns // 20), number * turns // 20):
                file.write(f"\n# speaker = g{turn % (turns // 10)}\n")
                for place, word in enumerate(words + ["of", "the", "water"] * (turn % 49 == 0), 1):
                    tag, relation = ("ADJ", "amod") if len(word) % 3 == 0 else ("NOUN", "obj")
                    file.write(f"{place}\t{word}\t{word}\t{tag}\t_\t_\t{place - 1}\t{relation}\t_\t_\n")
    return folder


def write_metadata(folder: Path, path: Path, genres: int) -> Path:
    rows = (f"{file.name},g{n % genres},{1900 + n % 100}\n" for n, file in enumerate(sorted(folder.iterdir())))
    path.write_text("name,genre,year\n" + "".join(rows), encoding="utf-8")
    return path


def add_codes(sheet: Path) -> None:
    with sheet.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*header, "code"], *([*row, "ab"[n % 2]] for n, row in enumerate(rows))])


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from file
