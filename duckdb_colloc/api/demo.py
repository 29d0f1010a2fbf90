"""Three rankings of the language reference that ships with Python."""

import re

import pyarrow as pa

from .corpus import connect

_HEADINGS = {"pmi": "PMI", "log_likelihood": "G² (likelihood ratio)", "conservative_mi": "Conservative MI"}


def demo_rankings(limit: int) -> tuple[int, pa.Table]:
    """The number of tokens, and the best pairs of each measure side by side."""
    from pydoc_data.topics import topics

    # The topics overlap, and a repeated paragraph would make all its pairs look like collocations.
    paragraphs = (" ".join(text.split()) for topic in topics.values() for text in re.split(r"\n\s*\n", topic))
    with connect() as corpus:
        corpus.ingest(texts="\n\n".join(dict.fromkeys(paragraphs)))
        columns = {}
        for measure, heading in _HEADINGS.items():
            pairs = corpus.collocations(by=measure, limit=limit, words_only=True, measures=[measure]).to_pylist()
            columns[heading] = [f"{pair['w1']} {pair['w2']} ({pair['n12']})" for pair in pairs]
        return corpus.info()["tokens"][0].as_py(), pa.table(columns)
