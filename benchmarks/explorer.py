"""How long the explorer's pages take. `python -m benchmarks.explorer CORPUS` times every view of a corpus."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import duckdb_colloc
from duckdb_colloc.analyses.core.work import Work

from .bench import Bench, show
from .processes import COMMAND

_QUERIES = ("water", "the", "decid*", '"of" []{0,3} "water"', '"the" [] "of"')
_DICTIONARY = "benchmark"
_CATEGORIES = {"money": ["tax*", "debt", "interest rate*"], "war": ["war", "wars", "arm?", "enem*"]}
_VIEWS = (
    *("/", "/collocations", "/word?w=water", "/word/frequency?w=water", "/word/sketch?w=water"),
    *("/word/compare?w=strong&versus=powerful", "/search?q=water", "/search/groups?q=water"),
    # The server counts the views that need no input ahead. With another setting they are counted afresh.
    *("/keywords", "/estimators", "/?limit=99", "/collocations?limit=99", "/keywords?limit=99", "/estimators?ngram=1"),
    *("/search/collocates?q=water", "/lines?w=of&w=course", "/passage?position=1000"),
    *("/word/similar?w=water", "/search/forms?q=decid*", "/keywords/groups", "/keywords/terms", "/duplicates"),
    *("/keywords/terms?limit=99", "/trends", "/collocations?kind=window", "/estimators?phrase=hot+water"),
    *("/compare?q=will,shall", "/compare/variants?q=will,shall", "/compare/collocates?w=water", "/texts?q=water"),
    *("/texts/tree", "/texts/map?words=1999", "/texts/pairs", f"/compare/dictionary?dictionary={_DICTIONARY}"),
)
_PARALLEL_VIEWS = ("/parallel?q=water", "/parallel/lines?q=water", "/parallel", "/parallel/lines")
# These open the connections and load the code. None shares an answer with a page that is timed.
_WARMING = ("/word/compare?w=time&versus=day", "/search?q=%22a%22+%5B%5D")
_SETTLING_SECONDS = 8
_AT_ONCE = 20


def explorer(bench: Bench) -> None:
    searches = [f"/search?{urlencode({'q': query})}" for query in _QUERIES]
    pages = [f"{searches[-1]}&page={number}" for number in (2, 100)]
    labels = [*(f"search {query}" for query in _QUERIES), "  its page 2", "  its page 100"]
    _report(bench.corpus_of_documents, [*searches, *pages], labels, bench.repeats)
    with _served(bench.corpus_of_documents) as get:
        addresses = [f"/search?q=%22the%22+%5B%5D%7B{gap % 4}%7D+%22water%22&width={gap}" for gap in range(_AT_ONCE)]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            started, together = time.perf_counter(), list(pool.map(get, addresses))
        seconds = time.perf_counter() - started
    with _served(bench.corpus_of_documents) as get:
        if together != list(map(get, addresses)):
            raise SystemExit("Pages that were asked for at once differ from those asked for in turn.")
    show(f"{_AT_ONCE} searches at once", seconds, "the same pages as in turn")


def _report(corpus: Path, addresses: Sequence[str], labels: Sequence[str], repeats: int) -> None:
    """Each round has a new server, as one that has answered a page remembers it."""
    rounds = []
    for _ in range(repeats):
        with _served(corpus) as get:
            for address in _WARMING:
                get(address)
            time.sleep(_SETTLING_SECONDS)
            rounds.append([_seconds(get, address) for address in [*addresses, *addresses]])
    times = [median(column) for column in zip(*rounds, strict=True)]
    for label, first, again in zip(labels, times, times[len(labels) :], strict=False):
        show(label, first, f"{again:.3f} s on going back")


def _seconds(get: Callable[[str], str], address: str) -> float:
    started = time.perf_counter()
    get(address)
    return time.perf_counter() - started


@contextmanager
def _served(corpus: Path) -> Iterator[Callable[[str], str]]:
    """A function that gets a finished page, waiting as the browser does."""
    command = [*COMMAND, "serve", str(corpus), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            site, _, token = server.stdout.readline().strip().partition("/?")
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

            def get(address: str) -> str:
                page = browser.open(site + address).read().decode()
                if not (jobs := " ".join(re.findall(r'data-jobs="([^"]+)"', page)).split()):
                    return page
                progress = f"{site}/jobs?{urlencode({'id': jobs}, doseq=True)}"
                while not all(job["done"] for job in json.load(browser.open(progress)).values()):
                    pass
                return get(address)

            get(f"/search?{token}")
            yield get
        finally:
            server.terminate()


if __name__ == "__main__":
    # The dictionary is saved beside a link, and so stays out of the corpus's own work.
    with tempfile.TemporaryDirectory() as folder:
        (link := Path(folder, "corpus.duckdb")).symlink_to(Path(sys.argv[1]).resolve())
        Work.beside(link).write("dictionary", _DICTIONARY, _CATEGORIES)
        with duckdb_colloc.connect(link, read_only=True) as opened:
            views = _VIEWS + _PARALLEL_VIEWS * bool(len(opened.sql("FROM aligned_languages()")))
        _report(link, views, views, repeats=3)
