"""Learning and applying a phrase model, beside gensim's Phrases. Both have their default settings."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import median
from typing import Any

from .bench import Bench, show
from .processes import colloc, medians, run

_SENTENCES = 200_000


def phrases(bench: Bench) -> None:
    ours, theirs = bench.folder / "phrases.tsv", bench.folder / "phrases.gensim"
    learning = ("learn-phrases", bench.text, "--format", "tokenized", "-o", ours)
    [like_gensim] = medians(1, lambda: colloc(*learning, "--min-count", 5))
    [learnt] = medians(bench.repeats, lambda: colloc(*learning))
    peer = run(sys.executable, "-m", __name__, "learn", bench.text, theirs)
    show("gensim, learn, freeze and save", peer, peer.output.splitlines()[-1])
    for label, cost in {"learn-phrases, ingest included": learnt, "the same, --min-count 5": like_gensim}.items():
        saved = " ".join(cost.output.splitlines()[-1].split()[1:3])
        show(label, cost, f"{saved}; {cost.seconds / peer.seconds:.2f} of gensim's time")
    times = json.loads(run(sys.executable, "-m", __name__, "apply", bench.text, ours, theirs).output.splitlines()[-1])
    for way, (seconds, peer_seconds) in times.items():
        show(f"gensim, {way}", peer_seconds)
        show(f"PhraseModel, {way}", seconds, f"{seconds / peer_seconds:.2f} of gensim's time")


def _learn(text: str, path: str) -> None:
    from gensim.models.phrases import Phrases

    frozen = Phrases(_sentences(text)).freeze()
    frozen.save(path)
    print(f"{len(frozen.phrasegrams):,} phrases")


def _apply(text: str, ours: str, theirs: str) -> None:
    from gensim.models.phrases import FrozenPhrases

    from duckdb_colloc import PhraseModel

    models = PhraseModel.load(ours), FrozenPhrases.load(theirs)
    step = max(sum(1 for _ in _sentences(text)) // _SENTENCES, 1)
    # gensim takes an empty first sentence for an empty stream.
    sentences = list(filter(None, islice(_sentences(text), 0, None, step)))
    ways: dict[str, Callable[[Any], int]] = {
        "a sentence at a time": lambda model: sum(len(model[sentence]) for sentence in sentences),
        "in bulk": lambda model: sum(map(len, model[sentences])),
    }
    times = {}
    for way, merge in ways.items():
        rounds = [[_seconds(merge, model) for model in models] for _ in range(3)]
        times[way] = [median(seconds) for seconds in zip(*rounds, strict=True)]
    print(json.dumps(times))


def _seconds(merge: Callable[[Any], int], model: Any) -> float:
    started = time.perf_counter()
    merge(model)
    return time.perf_counter() - started


def _sentences(path: str) -> Iterator[list[str]]:
    with open(path, encoding="utf-8") as lines:
        yield from map(str.split, lines)


if __name__ == "__main__":
    {"learn": _learn, "apply": _apply}[sys.argv[1]](*sys.argv[2:])
