"""What the benchmark measures."""

import shutil
import sys
from pathlib import Path

from . import inputs
from .analyses import analyses, analyses_in_1gb
from .annotation import annotation
from .bench import Bench, show, size_of
from .explorer import explorer
from .formats import formats
from .models import language_model, perplexity, scoring
from .phrases import phrases
from .processes import Cost, colloc, medians, run, shell
from .repeats import repeats
from .searches import searches
from .sweep import sweep

_TOP = "SELECT w1, w2, n12, conservative_mi FROM {} ORDER BY conservative_mi DESC, w1, w2 LIMIT 40"


def polars(bench: Bench) -> None:
    ours, theirs, default, other = medians(
        bench.repeats,
        lambda: bench.ingest_and_top(bench.text),
        lambda: bench.peer("polars")[0],
        lambda: shell(bench.corpus, _TOP.format("collocations")),
        lambda: shell(bench.corpus, _TOP.format("collocations(confidence := 0.999)")),
    )
    show("Polars script, PMI, nothing stored", theirs, f"the counts agree: {bench.stored['counts']}")
    for label, cost in {"ingest + top": ours, "shell, top 40": default, "shell, top 40 at 0.999": other}.items():
        show(label, cost, f"{cost.seconds / theirs.seconds:.2f} of Polars' time")


def peers(bench: Bench) -> None:
    [ours] = medians(bench.repeats, lambda: bench.ingest_and_top(bench.text))
    show("ingest + top", ours)
    (nltk, report), (gensim, _) = bench.peer("nltk"), bench.peer("gensim")
    for label, cost in {"NLTK, G²": nltk, "gensim, NPMI": gensim}.items():
        show(label, cost, f"{cost.seconds / ours.seconds:.1f} times ours; the counts agree")
    smoothing, theirs = bench.stored["simple_good_turing"], report["simple_good_turing"]
    show("Simple Good-Turing", smoothing)
    show("NLTK's, from a built FreqDist", theirs, f"{theirs / smoothing:.0f} times ours")


def queries(bench: Bench) -> None:
    node = bench.stored["node"]["word"]
    ingest, collocates, concordance = medians(
        bench.repeats,
        lambda: bench.ingest(bench.text),
        lambda: colloc("collocates", bench.corpus, "--", node),
        lambda: colloc("concordance", bench.corpus, "--", node),
    )
    show("ingest", ingest, f"the node is {bench.stored['node']}")
    for name in ("enhanced_good_turing", "collocates", "concordance"):
        show(f"{name}, on an open corpus", bench.stored[name], f"{bench.stored[name] / ingest.seconds:.3f} of it")
    for name, cost in {"collocates": collocates, "concordance": concordance}.items():
        show(f"{name}, the command", cost, f"{cost.seconds / ingest.seconds:.3f} of it")


def storage(bench: Bench) -> None:
    more = inputs.write_sample(bench.text, bench.folder / "more.txt", every=100)

    def append() -> Cost:
        shutil.copyfile(bench.corpus, bench.scratch)
        return colloc("ingest", bench.scratch, more, "--format", "tokenized")

    full, appended = medians(bench.repeats, lambda: bench.ingest(bench.text), append)
    sizes = [path.stat().st_size / bench.text.stat().st_size for path in (bench.corpus, bench.scratch)]
    show("ingest", full, f"the file is {sizes[0]:.2f} times the text")
    show("append 1%", appended, f"{appended.seconds / full.seconds:.2f} of it; the file is then {sizes[1]:.2f} times")


def raw_text(bench: Bench) -> None:
    tokenized, raw = medians(
        bench.repeats, lambda: bench.ingest(bench.text), lambda: bench.ingest(bench.text, style="text")
    )
    tokens, raw_tokens = size_of(bench.corpus)["tokens"], size_of(bench.scratch)["tokens"]
    per_token = raw.seconds / raw_tokens / (tokenized.seconds / tokens)
    show("ingest as tokenized", tokenized, f"{tokens:,} tokens")
    show("ingest as text", raw, f"{raw_tokens:,} tokens; {per_token:.2f} of the time per token")


def shapes(bench: Bench) -> None:
    ordinary = inputs.write_start(bench.text, bench.folder / "ordinary.txt", 10**8)
    one_line = inputs.write_start(bench.text, bench.folder / "one_line.txt", 10**8, line_end=b" ")
    small = inputs.write_small_files(ordinary, bench.folder / "small", 20_000)
    usual, *others = medians(
        bench.repeats, *(lambda path=path: bench.ingest(path) for path in (ordinary, one_line, small))
    )
    show(f"ingest of {ordinary.stat().st_size / 1e6:.0f} MB", usual)
    for label, cost in zip(("the same as one line", "the same in 20,000 files"), others, strict=True):
        show(label, cost, f"{cost.seconds / usual.seconds:.2f} of it")


def memory(bench: Bench) -> None:
    [limited] = medians(bench.repeats, lambda: bench.ingest_and_top(bench.text, "--memory-limit", "500MB"))
    if limited.output != colloc("top", bench.corpus, "--to", "csv").output:
        raise SystemExit("The ranking under a memory limit differs.")
    show("ingest + top, --memory-limit 500MB", limited, "the same ranking")


def scale(bench: Bench) -> None:
    path, tokens = bench.folder / "zipf.txt", bench.generated_tokens
    inputs.write_zipf(path, tokens)
    [small] = medians(bench.repeats, lambda: bench.ingest_and_top(path))
    show(f"ingest + top, {tokens:,} Zipfian", small, _describe(bench.scratch))
    large = bench.ingest_and_top(inputs.write_zipf(path, 10 * tokens))
    show("ten times as many", large, f"{large.seconds / small.seconds:.1f} times the time; {_describe(bench.scratch)}")


def startup(bench: Bench) -> None:
    bare, ours = medians(5 * bench.repeats, lambda: run(sys.executable, "-c", "import duckdb"), lambda: colloc("-h"))
    show("python -c 'import duckdb'", bare)
    show("duckdb-colloc --help", ours, f"{ours.seconds / bare.seconds:.2f} of it")


def _describe(database: Path) -> str:
    size = size_of(database)
    return f"{size['word_types']:,} words, {size['pair_types']:,} pairs, {database.stat().st_size / 1e6:,.0f} MB"


SECTIONS = {
    section.__name__: section
    for section in (
        *(polars, peers, analyses, analyses_in_1gb, sweep, repeats, searches, explorer),
        *(phrases, language_model, scoring, perplexity, annotation),
        *(queries, storage, raw_text, formats, shapes, memory, scale, startup),
    )
}
