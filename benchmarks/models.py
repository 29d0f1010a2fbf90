"""A trigram model beside KenLM's lmplz, which must be on the PATH, and the perplexity of the whole text."""

import shutil
from itertools import islice
from pathlib import Path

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


def perplexity(bench: Bench) -> None:
    show("run perplexity, both older models", colloc("run", bench.corpus, "perplexity"))


def _entries(arpa: Path) -> str:
    """For each order. lmplz leaves out a token that is spelled like <s>, and so may have a few less."""
    with arpa.open(encoding="utf-8") as lines:
        return ", ".join(f"{int(line.partition('=')[2]):,}" for line in islice(lines, 1, 4))
