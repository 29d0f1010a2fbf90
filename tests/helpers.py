import csv
import json
import random
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"
SHELL = next(Path(find_spec("duckdb_cli").origin).parent.glob("duckdb*"))
COMMAND = [sys.executable, "-m", "duckdb_colloc"]


def one_quick(*cases):
    """The first case runs with the quick tests, and the rest with the slow ones."""
    return [cases[0], *(pytest.param(case, marks=pytest.mark.slow) for case in cases[1:])]


def data_file(name):
    if not (DATA / name).exists():
        pytest.skip(f"the outside data file {name} is not beside the checkout")
    return DATA / name


def data_rows(name):
    lines = [line for line in data_file(name).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def rows(table, *columns):
    return list(zip(*(table[name].to_pylist() for name in columns or table.column_names), strict=True))


def value(corpus, query, **parameters):
    return corpus.sql(query, **parameters).column(0)[0].as_py()


def shell(database, *commands):
    """The rows of the last command in the stock DuckDB shell."""
    done = subprocess.run(
        [SHELL, "-readonly", "-json", "-bail", database], input="\n".join(commands), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout or "[]")


def cli(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def random_documents(seed, documents=6, vocabulary=25, sentences=12):
    """Documents of sentences of words, with Zipf-like frequencies."""
    chance = random.Random(seed)
    words = [f"w{rank}" for rank in range(vocabulary)]
    weights = [1 / (rank + 1) for rank in range(vocabulary)]
    return [
        [chance.choices(words, weights, k=chance.randint(1, 12)) for _ in range(chance.randint(1, sentences))]
        for _ in range(documents)
    ]


def as_text(document):
    return "\n".join(map(" ".join, document))


def count_by_hand(documents, items=pairwise):
    """{item: (count, documents)}, for the items of each sentence."""
    each = [Counter(item for sentence in document for item in items(sentence)) for document in documents]
    return {item: (count, sum(item in counts for counts in each)) for item, count in sum(each, Counter()).items()}


def pair_counts(corpus):
    return {
        (w1, w2): (n12, docs) for w1, w2, n12, docs in rows(corpus.sql("SELECT w1, w2, n12, docs FROM bigram_counts"))
    }


def sentences_of(corpus):
    query = "SELECT list(word ORDER BY position) FROM tokens GROUP BY sentence_id ORDER BY sentence_id"
    return corpus.sql(query).column(0).to_pylist()
