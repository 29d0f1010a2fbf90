"""Four rankings of the language reference that ships with Python."""

import re
from contextvars import copy_context

import pyarrow as pa

from ..choices import Measure
from ..output.terminal import listener
from .corpus import connect

_HEADINGS: dict[Measure, str] = {
    "pmi": "PMI",
    "log_likelihood": "G²",
    "conservative_mi": "Conservative MI",
    "robust_mi": "Robust MI",
}


class _Deaf:
    """The demo shows poor rankings on purpose, so the advice against them is out of place."""

    def hint(self, message: str) -> None: ...

    def progress(self, label: str) -> None: ...


def demo_rankings(limit: int) -> tuple[int, pa.Table, dict[str, float]]:
    """The number of tokens, the best pairs of each measure side by side, and how often each bound holds."""
    return copy_context().run(_rankings, limit)


def _rankings(limit: int) -> tuple[int, pa.Table, dict[str, float]]:
    listener.set(_Deaf())
    with connect() as corpus:
        corpus.ingest(texts=_sections())
        columns = {}
        for measure, heading in _HEADINGS.items():
            pairs = corpus.collocations(by=measure, limit=limit, words_only=True, measures=[]).to_pylist()
            columns[heading] = [f"{pair['w1']} {pair['w2']} {pair['n12']}/{pair['docs']}" for pair in pairs]
        checks = corpus.replicate(top_n=100, words_only=True).to_pylist()
        holds = {check["measure"]: check["holds"] for check in checks}
        return corpus._described()["tokens"][0].as_py(), pa.table(columns), holds


def _sections() -> dict[str, str]:
    from pydoc_data.topics import topics

    # The topics overlap, and a repeated paragraph would make all its pairs look like collocations.
    homes: dict[str, str] = {}
    for name, topic in sorted(topics.items(), key=lambda item: len(item[1])):
        for paragraph in re.split(r"\n\s*\n", topic):
            homes.setdefault(" ".join(paragraph.split()), name)
    return {name: "\n\n".join(text for text, home in homes.items() if home == name) for name in topics}
