"""The precision of `terms` on ACTER: python -m benchmarks.terms ACTER_FOLDER BROWN_FILE [SPACY_MODEL]."""

import logging
import sys
from pathlib import Path
from typing import Any

import duckdb_colloc

FIELDS = ("corp", "wind")


def precision(corpus: duckdb_colloc.Corpus, field: Path, **options: Any) -> int:
    """How many of the best 100 terms are on the field's list."""
    listed = {line.split("\t")[0] for line in (field / "terms.tsv").read_text(encoding="utf-8").splitlines()}
    return sum(term.lower() in listed for term in corpus.terms(limit=100, examples=0, **options)["term"].to_pylist())


def main(acter: str, brown: str, model: str | None = None) -> None:
    logging.disable(logging.WARNING)
    runs = {"Brown": {"reference": brown}, "wordfreq": {"reference_language": "en"}}
    for field in FIELDS:
        for annotate in dict.fromkeys([model, None]):
            with duckdb_colloc.connect() as corpus:
                corpus.ingest(Path(acter, field, "texts"), annotate=annotate)
                for label, options in runs.items():
                    found = precision(corpus, Path(acter, field), **options)
                    print(f"{field} {annotate or 'no tags':<16} {label:<18} {found}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
