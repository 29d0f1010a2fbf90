"""Each everyday analysis as a whole command, on the text cut into documents. P is the time of the Polars script."""

import json
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import parallel
from .bench import Bench, show
from .processes import Cost, colloc, job, medians, run, shell

_MOST_GB = 3
_QUARTER = "--where 'doc_id % 4 = 1'"
# Each command, without the corpus file, and its target in P if it has one.
COMMAND_ROWS = {
    "estimate --method compare": 2,
    "estimate --method held_out": 0.7,
    "estimate --method deleted": 0.7,
    "estimate --ngram 3": 1.2,
    "run tune_lidstone": 0.8,
    "run next_words": 1,
    "run confidence_sweep": 1.2,
    "replicate": 1.5,
    "top": None,
    "top --unit lower": 0.4,
    "top --unit lower --by log_dice": 0.7,
    "top --unit lower --by log_likelihood": None,
    f"top {_QUARTER}": None,
    "top --names hide": 0.4,
    "top --skip-repeats": 0.4,
    "top --window 5": 0.8,
    "duplicates": 0.5,
    "duplicates --passages --limit 40": None,
    "phrases": 0.6,
    "trends --over doc_id": 0.4,
    "trends --over doc_id --unit lower --ngram 2": None,
    f"keywords {_QUARTER}": None,
    f"keywords {_QUARTER} --by range_log_ratio": None,
    f"keywords {_QUARTER} --ngram 2": 0.8,
    "keywords --group 'doc_id % 15'": 0.5,
    f"terms {_QUARTER}": 1,
    "terms --reference-language en": None,
    "similar water --unit lower": 0.6,
    f"compare water the {_QUARTER}": 0.3,
    f"keywords {_QUARTER} --ngram 1-4": None,
    "distances --limit 0": 1.5,
    "collocates the": 0.3,
    "collocates water": None,
    "collocates water --group 'doc_id % 15'": None,
    "concordance the --limit 20": None,
    "frequency --ngram 4": None,
    "run dispersion": None,
    "run ngrams": None,
}
_SIDES = "WITH quarter AS (FROM tokens WHERE doc_id % 4 = 1), rest AS (FROM tokens WHERE doc_id % 4 <> 1) "
_TOP = "SELECT w1, w2, {0} FROM {1} ORDER BY {0} DESC, w1, w2 LIMIT 40"
_SHELL_ROWS = {
    "three columns of collocations('lower_ids')": (_TOP.format("robust_mi", "collocations('lower_ids')"), 1),
    "SELECT * of a quarter's pairs": (f"{_SIDES}FROM collocations('quarter') ORDER BY robust_mi DESC LIMIT 40", 0.8),
    "SELECT * of a quarter's keywords": (
        f"{_SIDES}FROM keywords('quarter', 'rest') ORDER BY robust_log_ratio DESC LIMIT 40",
        1,
    ),
    "SELECT * of the stored ranking": ("FROM collocations ORDER BY robust_mi DESC LIMIT 40", 0.1),
    **{
        f"the stored ranking by {by}": (_TOP.format(by, "collocations"), None)
        for by in ("conservative_mi", "robust_log_dice", "pmi", "log_likelihood")
    },
}
# The commonest words, a third of them as stems, and the commonest pairs after the first thousand, in 70 categories.
_DICTIONARY = """
    SELECT 'c' || hash(entry) % 70 AS category, entry FROM (
        (SELECT word || if(length(word) > 4 AND hash(word) % 3 = 0, '*', '') AS entry FROM word_counts
        WHERE regexp_full_match(word, '[a-z][a-z0-9]*') ORDER BY freq DESC, word LIMIT 9000)
        UNION ALL (SELECT w1 || ' ' || w2 FROM bigram_counts
        WHERE regexp_full_match(w1 || w2, '[a-z][a-z0-9]*') ORDER BY n12 DESC, w1, w2 LIMIT 1000 OFFSET 1000)
    )
"""
_FIRST_CORPUS = """
import duckdb_colloc
with duckdb_colloc.connect() as corpus:
    corpus.ingest(texts="Strong tea is good. We like strong tea. Tea is good for us.")
    print(corpus.collocations())
"""

Work = dict[str, tuple[Callable[[], Cost], float | None]]


def analyses(bench: Bench) -> None:
    corpus, tokens = bench.corpus_of_documents, bench.folder / "tokens"
    tokens.mkdir()
    colloc("sql", corpus, "SELECT sentence_id, word_id FROM word_ids", "-o", tokens / "tokens.parquet")
    colloc("sql", corpus, "SELECT word_id, word FROM vocabulary()", "-o", tokens / "words.parquet")
    colloc("search", corpus, "[]", "--sample", 2000, "-o", sheet := bench.folder / "lines.csv")
    colloc("sql", corpus, _DICTIONARY, "-o", dictionary := bench.folder / "dictionary.csv")
    work: Work = {
        "P: the Polars script": (lambda: job("polars", bench.text)[0], None),
        "Polars on stored tokens, lower case": (lambda: job("polars_lower", tokens)[0], None),
        "Polars on stored tokens, window of 5": (lambda: job("polars_window", tokens)[0], None),
        **_commands(corpus),
        **{f"shell: {label}": (partial(shell, corpus, sql), target) for label, (sql, target) in _SHELL_ROWS.items()},
        "frequency --dictionary (10,000)": (partial(colloc, "frequency", corpus, "--dictionary", dictionary), 1),
        "codes --lines (2,000)": (partial(colloc, "codes", corpus, sheet, "--lines"), None),
        'search "in" "front" "of", on an open corpus': (partial(_search, corpus), 0.015),
        **parallel.rows(bench.text, bench.folder),
        "ingest": (partial(bench.ingest, bench.documents), 2.7),
        "ingest as raw text": (partial(bench.ingest, bench.documents, style="text"), None),
        "ingest as raw text, with --annotate lemmas": (
            partial(bench.ingest, bench.documents, "--annotate", "lemmas", "--language", "en", style="text"),
            None,
        ),
        "top FILES": (partial(colloc, "top", bench.documents, "--format", "tokenized"), 1.6),
        "append one line": (partial(_append_a_line, bench, corpus), 1),
        "a new process: connect, ingest three sentences, rank": (
            partial(run, sys.executable, "-c", _FIRST_CORPUS),
            0.2,
        ),
    }
    bench.costs |= zip(work, medians(bench.repeats, *(measure for measure, _ in work.values())), strict=True)
    for label, (_, target) in work.items():
        cost = bench.costs[label]
        ratio = cost.seconds / bench.costs["P: the Polars script"].seconds
        verdict = target and f", target {target}: {'met' if ratio <= target and cost.peak_gb <= _MOST_GB else 'missed'}"
        show(label, cost, f"{ratio:.3f} P{verdict or ''}")
    text_size = sum(path.stat().st_size for path in bench.documents.iterdir())
    print(f"  The file is {corpus.stat().st_size / text_size:.2f} times the text.")


def analyses_in_1gb(bench: Bench) -> None:
    usual = _commands(bench.corpus_of_documents)
    for label, (measure, _) in _commands(bench.corpus_of_documents, "--memory-limit", "1GB").items():
        if (limited := measure()).output != (bench.costs.get(label) or usual[label][0]()).output:
            raise SystemExit(f"{label} gives another answer under a memory limit.")
        show(label, limited, "the same answer")


def _commands(corpus: Path, *options: str) -> Work:
    def measure(command: str, *arguments: str) -> Cost:
        return colloc(command, corpus, *arguments, *options)

    return {line: (partial(measure, *shlex.split(line)), target) for line, target in COMMAND_ROWS.items()}


def _search(corpus: Path) -> Cost:
    child = run(sys.executable, "-m", "benchmarks.searches", "search", corpus)
    times = json.loads(child.output.splitlines()[-1])
    return Cost(next(seconds for label, seconds in times.items() if '"in" "front" "of"' in label), child.peak_gb)


def _append_a_line(bench: Bench, corpus: Path) -> Cost:
    shutil.copyfile(corpus, bench.scratch)
    (line := bench.folder / "line.txt").write_text("the water of the sea\n")
    return colloc("ingest", bench.scratch, line, "--format", "tokenized")
