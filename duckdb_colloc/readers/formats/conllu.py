"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..collector import Collector
from ..decoding import read_text, split_lines
from ..files import File
from ..items import Batch, Options, Registry, bad_line
from ..limits import LONGEST_TOKEN_LINE

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")
_ANNOTATIONS = {"lemma": 2, "pos": 3, "xpos": 4, "feats": 5, "deprel": 7}


def read(file: File, options: Options, documents: Registry) -> Iterator[Batch]:
    name, origin = file.name, file.label
    lines = split_lines(read_text(file, options.encoding), origin, LONGEST_TOKEN_LINE)
    collector = Collector(origin)
    doc_id, documents_seen = None, 0
    rows: list[list[str]] = []
    numbers: list[int] = []
    for number, line in enumerate(chain(lines, ["# end"]), 1):
        fields = line.rstrip("\t ").split("\t")
        # The numbering marks the sentences, so a blank line too many or too few changes nothing.
        if rows and (line.startswith("#") or fields[0] == "1"):
            doc_id = doc_id or documents.add(name)
            yield from collector.add(doc_id, numbers[0], [row[1] for row in rows], _annotations(rows, numbers, origin))
            rows, numbers = [], []
        if line.startswith("#"):
            if opening := _NEW_DOCUMENT.match(line):
                documents_seen += 1
                doc_id = documents.add(opening[1] or f"{name}#{documents_seen}")
        elif len(fields) != 10:
            if line.strip():
                raise bad_line(origin, number, f"CoNLL-U has 10 tab-separated fields, and this has {len(fields)}.")
        elif fields[0] == str(len(rows) + 1) and fields[1]:
            rows.append(fields)
            numbers.append(number)
        elif not _NOT_A_WORD.fullmatch(fields[0]):
            problem = f"word {len(rows) + 1} should come next, not {fields[0][:20]!r} with the form {fields[1][:20]!r}."
            raise bad_line(origin, number, problem)
    yield from collector.flush()


def _annotations(rows: list[list[str]], numbers: list[int], origin: str) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {
        name: [None if row[place] == "_" else row[place] for row in rows] for name, place in _ANNOTATIONS.items()
    }
    # An underscore means "not given", except as the lemma of an underscore.
    columns["lemma"] = [row[2] if row[1] == "_" else lemma for row, lemma in zip(rows, columns["lemma"], strict=True)]
    columns["head"] = head_distances([row[6] for row in rows], numbers, origin)
    return columns


def head_distances(heads: list[str], numbers: list[int], origin: str) -> list[int | None]:
    """For the heads of one sentence, numbered from 1."""
    distances: list[int | None] = []
    for place, head in enumerate(heads):
        if head in ("0", "_", ""):
            distances.append(None)
        elif head.isdecimal() and len(head) < 10 and 0 < int(head) <= len(heads):
            distances.append(int(head) - place - 1)
        else:
            raise bad_line(origin, numbers[place], f"the head {head[:20]!r} is not a word of this sentence.")
    return distances
