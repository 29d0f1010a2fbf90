"""A paragraph for a paper's methods section, from the corpus's history."""

import json
from collections import Counter
from typing import Any

from ..database.engine import Engine
from ..errors import CollocError
from ..output.terminal import counted
from ..readers.formats import FORMATS
from ..readers.items import LEMMAS, Content

_NAMES = {"duckdb": "DuckDB", "python": "Python", "spacy": "spaCy"}
_CHANGES = """
    SELECT count(DISTINCT change), min(time)::DATE::VARCHAR, max(time)::DATE::VARCHAR, list(DISTINCT versions)
    FROM _history WHERE change > 0
"""
# What is in the corpus now, and how it was read. Text from no file is known only by its ingest.
_INPUTS = """
    SELECT reading, count(*), TRUE FROM _files WHERE path IN (SELECT source_file FROM _documents) GROUP BY 1
    UNION ALL
    SELECT options, count(*), FALSE FROM _history
    WHERE action = 'added' AND input NOT IN (SELECT path FROM _files) AND digest IS NULL
        AND EXISTS (FROM _documents WHERE coalesce(source_file, '') = '')
    GROUP BY 1
    ORDER BY 2 DESC, 1
"""
_METADATA = "SELECT parse_filename(input) FROM _history WHERE action = 'metadata' GROUP BY 1 ORDER BY min(change)"
_LEFT_OUT = """
    SELECT count(DISTINCT input) FROM _history AS bad WHERE action = 'left out' AND NOT EXISTS (
        FROM _history AS good
        WHERE good.change > bad.change AND good.action IN ('added', 'replaced')
            AND parse_filename(good.input) = parse_filename(bad.input)
    )
"""
# Unless their file came back.
_REMOVED = """
    SELECT coalesce(sum(documents), 0)::BIGINT FROM _history AS gone WHERE action = 'removed' AND NOT EXISTS (
        FROM _history AS back
        WHERE back.change > gone.change AND back.action IN ('added', 'replaced') AND back.digest = gone.digest
    )
"""


def methods_of(engine: Engine, info: dict[str, Any]) -> str:
    """`info` is the row of `Corpus.info`."""
    if not info["documents"]:
        raise CollocError("The corpus is empty, so there is nothing to describe. Add some text with `ingest`.")
    return " ".join([_size(info), *_making(engine), *_reading(engine, info), *_omissions(engine)])


def _size(info: dict[str, Any]) -> str:
    tokens = f"{counted(info['tokens'], 'token')} of {counted(info['word_types'], 'type')}"
    if info["counts_only"]:
        return f"The corpus consists of counts without their text: {tokens}."
    parts = f"{counted(info['documents'], 'document')}, {counted(info['sentences'], 'sentence')}"
    return f"The corpus has {parts} and {tokens}, counting any punctuation."


def _making(engine: Engine) -> list[str]:
    [(changes, first, last, versions)] = engine.rows(_CHANGES)
    is_older = not changes or engine.value("SELECT EXISTS (FROM _history WHERE change = 0)")
    sentences = ["It was begun with a release of duckdb-colloc that kept no dates, versions or removals."] * is_older
    if changes:
        used: dict[str, set[str]] = {}
        for recorded in sorted(map(json.loads, versions), key=lambda one: (-len(one), list(one))):
            for name, version in recorded.items():
                used.setdefault(name, set()).add(version)
        ours, *others = (f"{_NAMES.get(name, name)} {' and '.join(sorted(some))}" for name, some in used.items())
        when = f"on {first}" if first == last else f"between {first} and {last}"
        sentences.append(f"It was {'changed' if is_older else 'built'} {when} with {ours} ({', '.join(others)}).")
    return sentences


def _reading(engine: Engine, info: dict[str, Any]) -> list[str]:
    inputs, cutters = [], Counter[str]()
    for reading, number, is_file in engine.rows(_INPUTS):
        options = json.loads(reading)
        kind = options.pop("format", None)
        noun = f"{kind} file" if kind and is_file else "archive" if is_file else f"{kind or 'text'} input"
        flags = ", ".join(_as_flag(name, value) for name, value in options.items() if name != "tokenizer")
        inputs.append(counted(number, noun) + " from no file" * (not is_file) + f" (read with {flags})" * bool(flags))
        cutters[_cutter(kind if kind or is_file else "text", options)] += number
    sentences = [f"It comes from {_listed(inputs)}."] if inputs else []
    if len(cutters) == 1 and not info["counts_only"] and (cutter := next(iter(cutters))):
        sentences.append(f"Tokens and sentences are those of {cutter}.")
    elif any(cutters) and not info["counts_only"]:
        named = _listed([cutter for cutter in cutters if cutter])
        sentences.append(f"Depending on the input, tokens and sentences are those of {named}.")
    if languages := info["languages"]:
        sentences.append(f"Its text was taken to be in {_listed(languages)} (ISO 639).")
    if info["annotations"]:
        sentences.append(f"Tokens are annotated with {_listed(info['annotations'])}.")
    if tables := [name for (name,) in engine.rows(_METADATA)]:
        sentences.append(f"Metadata was added from {_listed(tables)}.")
    return sentences


def _as_flag(name: str, value: Any) -> str:
    if name == "skips_parser":
        return "--no-parser"
    shown = ",".join(value) if isinstance(value, list) else value
    return f"--{name.replace('_', '-')}" + f" {shown!r}" * (value is not True)


def _cutter(kind: str | None, options: dict[str, Any]) -> str:
    """Empty where the file's contents decided, as in an archive, a table or XML."""
    if options.get("annotate", LEMMAS) != LEMMAS:
        return f"the spaCy pipeline {options['annotate']}"
    if "tokenizer" in options:
        return f"the function {options['tokenizer']}"
    if kind is None or kind in ("xml", "chat") or FORMATS[kind].is_table:
        return ""
    is_cut = kind in ("conllu", "vertical") or FORMATS[kind].content in (Content.TOKENS, Content.TAGGED_TOKENS)
    return "the source" if is_cut else "duckdb-colloc's rule-based tokenizer"


def _omissions(engine: Engine) -> list[str]:
    omitted = [counted(removed, "removed document")] if (removed := engine.value(_REMOVED)) else []
    if unread := engine.value(_LEFT_OUT):
        omitted.append(f"{counted(unread, 'file')} that could not be read")
    return [f"It leaves out {_listed(omitted)}."] if omitted else []


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
