"""Each everyday analysis as a whole command, on the text cut into documents. P is the time of the Polars script."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import inputs
from .bench import Bench, show
from .processes import Cost, colloc, job, medians, shell

_QUARTER = ("--where", "doc_id % 4 = 1")
_SHELL_TOP = "SELECT w1, w2, n12, {0} FROM collocations ORDER BY {0} DESC, w1, w2 LIMIT 40"
_NATURAL_QUERY = "SELECT * FROM collocations ORDER BY conservative_mi DESC LIMIT 40"
_OTHER_MEASURES = ("robust_mi", "conservative_delta_p", "robust_log_dice", "pmi", "log_likelihood")
# Each row's command and arguments.
_ROWS = {
    "top": ("top",),
    "top --unit lower": ("top", "--unit", "lower"),
    "top --unit lower --by log_likelihood": ("top", "--unit", "lower", "--by", "log_likelihood"),
    "top --where (a quarter)": ("top", *_QUARTER),
    "top --skip-repeats": ("top", "--skip-repeats"),
    "duplicates": ("duplicates",),
    "duplicates --passages --limit 40": ("duplicates", "--passages", "--limit", 40),
    "top --window 5": ("top", "--window", 5),
    "collocates water --unit lower": ("collocates", "water", "--unit", "lower"),
    "collocates the": ("collocates", "the"),
    "concordance the --limit 20": ("concordance", "the", "--limit", 20),
    "keywords --where (a quarter) --unit lower": ("keywords", *_QUARTER, "--unit", "lower"),
    "keywords --where (a quarter) --ngram 2": ("keywords", *_QUARTER, "--ngram", 2),
    "keywords --group (15 groups)": ("keywords", "--group", "doc_id % 15"),
    "collocates water --group (15 groups)": ("collocates", "water", "--group", "doc_id % 15"),
    "keywords --where (a quarter) --by range_log_ratio": ("keywords", *_QUARTER, "--by", "range_log_ratio"),
    "terms --where (a quarter)": ("terms", *_QUARTER),
    "terms --reference-language en": ("terms", "--reference-language", "en"),
    "top --names hide": ("top", "--names", "hide"),
    "frequency --ngram 4": ("frequency", "--ngram", 4),
    "trends": ("trends", "--over", "doc_id"),
    "trends --unit lower --ngram 2": ("trends", "--over", "doc_id", "--unit", "lower", "--ngram", 2),
    "similar water --unit lower": ("similar", "water", "--unit", "lower"),
    "run dispersion": ("run", "dispersion"),
    "run ngrams": ("run", "ngrams"),
    "run phrases": ("run", "phrases"),
}


def analyses(bench: Bench) -> None:
    corpus, tokens = bench.corpus_of_documents, bench.folder / "tokens"
    tokens.mkdir()
    colloc("sql", corpus, "SELECT sentence_id, word_id FROM word_ids", "-o", tokens / "tokens.parquet")
    colloc("sql", corpus, "SELECT word_id, word FROM _words", "-o", tokens / "words.parquet")
    colloc("search", corpus, "[]", "--sample", 2000, "-o", sheet := bench.folder / "lines.csv")
    work = {
        "P: the Polars script": lambda: job("polars", bench.text)[0],
        "Polars on stored tokens, lower case": lambda: job("polars_lower", tokens)[0],
        "Polars on stored tokens, window of 5": lambda: job("polars_window", tokens)[0],
        **_rows(bench, bench.documents, corpus),
        "SELECT *, in the shell": partial(shell, corpus, _NATURAL_QUERY),
        **{f"  by {by}, in the shell": partial(shell, corpus, _SHELL_TOP.format(by)) for by in _OTHER_MEASURES},
        "codes --lines (2,000)": partial(_run, corpus, "codes", sheet, "--lines"),
        "top FILES": partial(colloc, "top", bench.documents, "--format", "tokenized"),
        "append one line": partial(_append_a_line, bench, corpus),
    }
    bench.costs |= zip(work, medians(bench.repeats, *work.values()), strict=True)
    for label in work:
        show(label, bench.costs[label], f"{bench.costs[label].seconds / bench.costs[next(iter(work))].seconds:.2f} P")
    text_size = sum(path.stat().st_size for path in bench.documents.iterdir())
    print(f"  The file is {corpus.stat().st_size / text_size:.2f} times the text.")


def analyses_in_1gb(bench: Bench) -> None:
    corpus = bench.corpus_of_documents
    for label, work in _rows(bench, bench.documents, corpus, "--memory-limit", "1GB").items():
        usual = bench.costs.get(label) or _rows(bench, bench.documents, corpus)[label]()
        if (limited := work()).output != usual.output:
            raise SystemExit(f"{label} gives another answer under a memory limit.")
        show(label, limited, "the same answer")


def analyses_at_a_tenth(bench: Bench) -> None:
    documents = inputs.write_documents(bench.text, bench.folder / "tenth", every=10)
    bench.ingest(documents)
    for label, work in _rows(bench, documents, bench.scratch.rename(bench.folder / "tenth.duckdb")).items():
        whole = bench.costs.get(label) or _rows(bench, bench.documents, bench.corpus_of_documents)[label]()
        show(label, cost := work(), f"the whole text takes {whole.seconds / cost.seconds:.1f} times as long")


def _rows(bench: Bench, documents: Path, corpus: Path, *limit: str) -> dict[str, Callable[[], Cost]]:
    setting = "".join(f"SET memory_limit = '{size}'; " for size in limit[1:])
    return {
        "ingest, then top": partial(bench.ingest_and_top, documents, *limit),
        "the top 40 in the stock shell": partial(shell, corpus, setting + _SHELL_TOP.format("conservative_mi")),
        **{label: partial(_run, corpus, *row, *limit) for label, row in _ROWS.items()},
    }


def _append_a_line(bench: Bench, corpus: Path) -> Cost:
    shutil.copyfile(corpus, bench.scratch)
    (line := bench.folder / "line.txt").write_text("the water of the sea\n")
    return colloc("ingest", bench.scratch, line, "--format", "tokenized")


def _run(corpus: Path, command: object, *arguments: object) -> Cost:
    return colloc(command, corpus, *arguments)
