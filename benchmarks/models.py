"""A trigram model beside KenLM's lmplz, which must be on the PATH, and the perplexity of the whole text."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from . import inputs
from .bench import Bench, show
from .processes import colloc, medians, run


def language_model(bench: Bench) -> None:
    half = inputs.write_sample(bench.text, bench.folder / "half.txt", every=2)
    bench.ingest(half)
    our_file, their_file = bench.folder / "ours.arpa", bench.folder / "theirs.arpa"
    work = [lambda: colloc("run", bench.scratch, "arpa", "-p", "model=kneser_ney", "-o", our_file)]
    if lmplz := shutil.which("lmplz"):
        options = ("--order", 3, "--memory", "2G", "--temp_prefix", f"{bench.folder}/", "--skip_symbols")
        work.append(lambda: run(lmplz, *options, "--text", half, "--arpa", their_file))
    ours, *others = medians(bench.repeats, *work)
    show("Kneser-Ney trigrams of half the lines, to ARPA", ours, f"entries: {_entries(our_file)}")
    for theirs in others:
        remark = f"entries: {_entries(their_file)}; ours takes {ours.seconds / theirs.seconds:.2f} times as long"
        show("lmplz, from the text", theirs, remark)
    if not lmplz:
        print("  KenLM's lmplz is not on the PATH, so there is nothing to compare with.")


def scoring(bench: Bench) -> None:
    """The other lines by that model, beside KenLM's module."""
    if not (bench.folder / "ours.arpa").exists():
        language_model(bench)
    path = next(path for name in ("theirs", "ours") if (path := bench.folder / f"{name}.arpa").exists())
    # The memory that this process took would count towards every later command.
    print(run(sys.executable, "-m", __name__, path, bench.text).output, end="")


def _score_here(path: Path, text: Path) -> None:
    import kenlm

    from duckdb_colloc import LanguageModel

    (config := kenlm.Config()).show_progress = False
    (ours, our_time), (theirs, their_time) = _timed(LanguageModel.load, path), _timed(kenlm.Model, str(path), config)
    show(f"load {path.name}", our_time, f"{our_time / their_time:.2f} of KenLM's {their_time:.1f} s")
    with text.open(encoding="utf-8") as file:
        lines = [line for line in islice(file, 1, None, 2) if line.strip()]
    (other_half := path.with_name("other_half.txt")).write_text("".join(lines), encoding="utf-8")
    _, their_time = _timed(lambda: [theirs.score(line) for line in lines])
    for label, given in (("from a file", other_half), ("as a list of texts", lines)):
        scores, our_time = _timed(lambda given=given: ours.score(given, format="tokenized"))
        show(
            f"score {len(lines):,} lines {label}",
            our_time,
            f"{our_time / their_time:.2f} of KenLM's {their_time:.1f} s",
        )
    pairs = zip(scores["tokens"].to_pylist(), scores["log10_p"].to_pylist(), strict=True)
    print(f"  The largest relative difference is {max(abs(theirs.score(line) / p - 1) for line, p in pairs):.1e}.")
    one = statistics.median(_timed(ours.score, f"The water of the sea is {n} feet deep.")[1] for n in range(50))
    print(f"  One short raw text takes {1000 * one:.1f} ms.")


def _timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def perplexity(bench: Bench) -> None:
    show("run perplexity, by Kneser-Ney", colloc("run", bench.corpus, "perplexity"))


def _entries(arpa: Path) -> str:
    """For each order. lmplz leaves out a token that is spelled like <s>, and so may have a few less."""
    with arpa.open(encoding="utf-8") as lines:
        return ", ".join(f"{int(line.partition('=')[2]):,}" for line in islice(lines, 1, 4))


if __name__ == "__main__":
    _score_here(*map(Path, sys.argv[1:]))
