"""Loads a spaCy pipeline, and runs it over paragraphs on several cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from itertools import chain, islice
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from ..errors import CollocError

# They fill none of our columns.
_UNUSED_COMPONENTS = ["entity_linker", "spancat", "textcat", "textcat_multilabel"]
_ENTITY_COMPONENTS = ["ner", "entity_ruler"]
ANNOTATIONS = ("lemma", "pos", "xpos", "feats", "deprel")

# Texts, or sentences whose tokens are to stay as they are.
Paragraphs = Sequence[str | list[str]]
Key = TypeVar("Key")
# Set in a worker process: its pipeline, and the sign that no more results are wanted.
_worker: tuple[Any, Event]


@dataclass
class Parse:
    """The tokens of some paragraphs."""

    paragraph_lengths: list[int] = field(default_factory=list)
    # The word, then ANNOTATIONS. What the pipeline does not give is empty.
    texts: list[tuple[str, ...]] = field(default_factory=list)
    opens_sentence: list[bool] = field(default_factory=list)
    # 0 for a root.
    distances_to_heads: list[int] = field(default_factory=list)
    # The place of each one's first token, the place after its last, and its label.
    entities: list[tuple[int, int, str]] = field(default_factory=list)


def as_model(given: Any) -> Any:
    """A name, a loaded pipeline, or None."""
    if isinstance(given, os.PathLike):
        return os.fspath(given)
    if isinstance(given, str | None) or all(hasattr(given, name) for name in ("pipe", "meta", "max_length")):
        return given
    raise CollocError(f"{given!r:.40} is not a spaCy pipeline. Give one, or a name such as en_core_web_sm.")


def load(model: Any, entities: bool, skips_parser: bool) -> Any:
    """From an installed package or a folder. Nothing is downloaded."""
    unused = _UNUSED_COMPONENTS if entities else _UNUSED_COMPONENTS + _ENTITY_COMPONENTS
    if skips_parser and not isinstance(model, str):
        raise CollocError("A loaded pipeline is run as it is. Load it without its parser, or give its name.")
    pipeline = _load(model, unused + ["parser"] * skips_parser) if isinstance(model, str) else model
    if skips_parser and "senter" in pipeline.disabled:
        pipeline.enable_pipe("senter")
    # A span ruler may set them, though it does not declare so.
    finders = (
        "doc.ents" in pipeline.get_pipe_meta(name).assigns or getattr(pipe, "annotate_ents", False)
        for name, pipe in pipeline.pipeline
    )
    if entities and not any(finders):
        raise CollocError(f"{name_of(model)} finds no entities. Name a model that does, or leave out --entities.")
    return pipeline


def _load(model: str, unused: list[str]) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise CollocError('--annotate needs spaCy. Run `pip install "duckdb-colloc[annotate]"`.') from error
    try:
        return spacy.load(os.path.expanduser(model), exclude=unused)
    except Exception as error:
        if model.isidentifier() and not os.path.exists(model) and not spacy.util.is_package(model):
            remedy = f"Run `python -m spacy download {model}`."
            raise CollocError(f"The spaCy model {model} is not installed. {remedy}") from error
        raise CollocError(f"spaCy cannot load {model} ({_first_line(error)}). Name a model, or its folder.") from error


def name_of(model: Any) -> str:
    return model if isinstance(model, str) else f"{model.meta['lang']}_{model.meta['name']}"


def parse_all(
    pipeline: Any, tasks: Iterable[tuple[Key, Paragraphs]], cores: int
) -> Generator[tuple[Key, Parse], None, None]:
    """In order. The pipeline's own `n_process` moves in lockstep, and sends whole documents between processes."""
    remaining = iter(tasks)
    first = list(islice(remaining, cores))
    if len(first) < 2:
        yield from ((key, _parse(pipeline, paragraphs)) for key, paragraphs in chain(first, remaining))
        return
    # A forked worker has the loaded pipeline already, and does not run the user's script again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    stopping = context.Event()
    pool = ProcessPoolExecutor(len(first), context, _start_worker, (pipeline, stopping))
    running: deque[tuple[Key, Future[Parse]]] = deque()
    try:
        for key, paragraphs in chain(first, remaining):
            running.append((key, pool.submit(_parse_in_worker, paragraphs)))
            if len(running) > 3 * cores:
                oldest, parse = running.popleft()
                yield oldest, parse.result()
        yield from ((key, parse.result()) for key, parse in running)
    except BrokenProcessPool as error:
        raise CollocError("A process that ran spaCy died, perhaps out of memory. Give fewer --threads.") from error
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(pipeline: Any, stopping: Event) -> None:
    global _worker
    _worker = pipeline, stopping
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _parse_in_worker(paragraphs: Paragraphs) -> Parse:
    pipeline, stopping = _worker
    return Parse() if stopping.is_set() else _parse(pipeline, paragraphs)


def _parse(pipeline: Any, paragraphs: Paragraphs) -> Parse:
    from spacy.pipeline import Sentencizer
    from spacy.tokens import Doc

    def as_given(words: list[str]) -> Doc:
        return Doc(pipeline.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))

    try:
        docs = list(pipeline.pipe(one if isinstance(one, str) else as_given(one) for one in paragraphs))
    except Exception as error:
        raise CollocError(f"spaCy failed near {paragraphs[0][:40]!r} ({_first_line(error)}).") from error
    parse = Parse()
    for doc in docs:
        if not doc.has_annotation("SENT_START"):
            Sentencizer()(doc)
        parse.paragraph_lengths.append(len(doc))
        parse.entities += [(len(parse.texts) + one.start, len(parse.texts) + one.end, one.label_) for one in doc.ents]
        for token in doc:
            parse.texts.append((token.text, token.lemma_, token.pos_, token.tag_, str(token.morph), token.dep_))
            parse.opens_sentence.append(bool(token.is_sent_start) or token.i == 0)
            parse.distances_to_heads.append(token.head.i - token.i)
    return parse


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".")
