"""Times duckdb-colloc beside its peers, and prints the ratios. docs/performance.md explains them."""

import argparse
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from .bench import Bench
from .inputs import write_plain, write_zipf
from .sections import SECTIONS
from .sweep import CORPORA

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("text", nargs="?", type=Path, help="tokenized UTF-8 text; by default, generated Zipfian text")
parser.add_argument("--only", nargs="+", choices=SECTIONS, default=[name for name in SECTIONS if name != "sweep"])
parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of; the slowest work runs once")
parser.add_argument("--tokens", type=int, default=24_000_000, help="the size of generated text")
parser.add_argument("--annotated", type=Path, help="an English corpus file with dependencies, for the sketches")
sweeping = parser.add_argument_group("the sweep")
sweeping.add_argument("--brown", type=Path, help="the folder of the tagged Brown corpus, as NLTK has it")
sweeping.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
sweeping.add_argument("--names", nargs="+", default=[], help="only these macros, saved queries and commands")
sweeping.add_argument("--limit", type=float, default=120, help="the seconds after which a job is stopped")
arguments = parser.parse_args()

packages = ", ".join(f"{name} {version(name)}" for name in ("duckdb", "nltk", "gensim", "polars"))
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {packages}")
with TemporaryDirectory() as folder:
    path = Path(folder, "text.txt")
    text = write_plain(arguments.text, path) if arguments.text else write_zipf(path, arguments.tokens)
    swept = arguments.brown, arguments.corpora, arguments.names, arguments.limit
    bench = Bench(text, Path(folder), arguments.repeats, arguments.tokens, arguments.annotated, *swept)
    for name in arguments.only:
        print(f"\n{name}")
        SECTIONS[name](bench)
