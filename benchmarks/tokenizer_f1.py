"""Token and sentence F1 against a treebank's `# text` lines: python -m benchmarks.tokenizer_f1 FILE.conllu."""

import re
import sys
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path

import duckdb_colloc

Sentence = list[str]


def read_treebank(path: Path) -> tuple[str, list[Sentence], list[Sentence]]:
    """The running text, and its sentences as written tokens ("don't") and as syntactic words ("do", "n't")."""
    text, tokens, words = "", [], []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        [line] = re.findall(r"(?m)^# text = (.*)", block)
        text += ("\n\n" if re.search(r"(?m)^# new(par|doc)", block) else "\n") + line
        rows = re.findall(r"(?m)^(\d+)(?:-(\d+))?\t([^\t]*)", block)
        inside = {number for first, last, _ in rows if last for number in range(int(first), int(last) + 1)}
        tokens.append([form for first, last, form in rows if last or int(first) not in inside])
        words.append([form for _, last, form in rows if not last])
    return text, tokens, words


def ours(text: str) -> list[Sentence]:
    with duckdb_colloc.connect() as corpus:
        corpus.ingest(texts=[text])
        query = "SELECT list(word ORDER BY position) AS words FROM tokens GROUP BY sentence_id ORDER BY sentence_id"
        return corpus.sql(query)["words"].to_pylist()


def spans(pieces: Iterable[str]) -> set[tuple[int, int]]:
    """Offsets in the text without its white space and soft hyphens."""
    lengths = (len(re.sub(r"[\s\u00ad]", "", piece)) for piece in pieces)
    return {(start, end) for start, end in pairwise(accumulate(lengths, initial=0)) if start < end}


def report(label: str, found: set[tuple[int, int]], true: set[tuple[int, int]]) -> None:
    if max(found)[1] != max(true)[1]:
        print(f"{label:<16} cannot be compared, as they are spelled otherwise than the text")
        return
    hits = 100 * len(found & true)
    precision, recall, f1 = hits / len(found), hits / len(true), 2 * hits / (len(found) + len(true))
    print(f"{label:<16} precision {precision:.1f}  recall {recall:.1f}  F1 {f1:.1f}")


def main(path: str) -> None:
    text, tokens, words = read_treebank(Path(path))
    found = ours(text)
    for label, true in {"written tokens": tokens, "syntactic words": words}.items():
        report(label, *(spans(token for sentence in side for token in sentence) for side in (found, true)))
    report("sentences", spans(map("".join, found)), spans(map("".join, tokens)))


if __name__ == "__main__":
    main(sys.argv[1])
