"""What repeated text does to a ranking: python -m benchmarks.repeats brown.tar.gz. And how finding it scales."""

import random
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb_colloc

from .bench import Bench, show
from .processes import colloc, medians

FOOTER = (
    "Copyright Zenith Syndicate . Redistribution prohibited without prior written consent .\n"
    "Subscribe to our weekly newsletter for exclusive updates , and follow Zenith Online on social media .\n"
    "Privacy policy\nCookie settings\n"
)
_LINES_IN_A_DOCUMENT = 40


def brown_files(archive: Path, folder: Path) -> list[Path]:
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return sorted(folder.glob("brown/c[a-r][0-9][0-9]"))


def clean_and_spoiled(archive: Path, folder: Path) -> tuple[Path, Path]:
    """Every fifth text, and the same with a footer on ten and four copies of two. Half of the copies are inexact."""
    chance = random.Random(0)
    texts = [_untagged(path.read_text()) for path in brown_files(archive, folder)[::5]]
    spoiled = [text + FOOTER * (number % 10 == 0) for number, text in enumerate(texts)]
    spoiled += [_changed(texts[number], share, chance) for number in (13, 57) for share in (0, 0, 0.02, 0.02)]
    for name, documents in {"clean": texts, "spoiled": spoiled}.items():
        with duckdb_colloc.connect(folder / f"{name}.duckdb") as corpus:
            corpus.ingest(texts=documents, format="tokenized")
    return folder / "clean.duckdb", folder / "spoiled.duckdb"


def best(part: duckdb_colloc.Subset) -> set[tuple[str, str]]:
    return {(row["w1"], row["w2"]) for row in part.collocations(by="robust_mi", limit=50, measures=[]).to_pylist()}


def repeats(bench: Bench) -> None:
    """Short documents, of which every other has one footer: all of the text, and its first tenth."""
    paths = [bench.folder / "footers_tenth.duckdb", bench.folder / "footers.duckdb"]
    # The memory that this process took would count towards every later command.
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        documents = apart.submit(_store_with_footers, bench.text, paths).result()
    for command, *flags in (["duplicates"], ["top", "--skip-repeats"]):
        tenth, whole = medians(bench.repeats, *(partial(colloc, command, path, *flags) for path in paths))
        remark = f"{whole.seconds / tenth.seconds:.1f} times as long as a tenth"
        show(f"{' '.join([command, *flags])}, {documents:,} documents", whole, remark)


def _store_with_footers(source: Path, paths: list[Path]) -> int:
    with source.open(encoding="utf-8") as lines:
        texts = list(iter(lambda: "".join(islice(lines, _LINES_IN_A_DOCUMENT)), ""))
    texts = [text + FOOTER * (number % 2) for number, text in enumerate(texts)]
    for path, documents in zip(paths, (texts[: len(texts) // 10 + 1], texts), strict=True):
        with duckdb_colloc.connect(path) as corpus:
            corpus.ingest(texts=documents, format="tokenized")
    return len(texts)


def _untagged(text: str) -> str:
    lines = (" ".join(token.rpartition("/")[0] for token in line.split()) for line in text.splitlines())
    return "".join(f"{line}\n" for line in lines if line)


def _changed(text: str, share: float, chance: random.Random) -> str:
    words = text.split()
    lines = (line.split() for line in text.splitlines())
    return "".join(
        " ".join(chance.choice(words) if chance.random() < share else word for word in line) + "\n" for line in lines
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        one, other = clean_and_spoiled(Path(sys.argv[1]), Path(scratch))
        with duckdb_colloc.connect(one) as clean, duckdb_colloc.connect(other) as spoiled:
            parts = {"clean": clean, "spoiled": spoiled, "spoiled, skipping repeats": spoiled.subset(skip_repeats=True)}
            for label, part in parts.items():
                print(
                    f"{label}: {len(best(part) & best(clean))} of the clean top 50, {len(part.phrase_model())} phrases"
                )
