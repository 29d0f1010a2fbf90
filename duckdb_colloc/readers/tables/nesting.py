"""Finds the texts of JSON records that keep them below the top: in an object, in a list of posts, or as the segments
of a transcript."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ...output.terminal import hint

Record = dict[str, Any]

_TEXT_NAMES = ("full_text", "text", "transcript", "body", "content", "selftext", "message")
_SPEAKERS = ("speaker", "speakerDisplayName", "speaker_name", "speakerName", "speaker_label", "speaker_id", "username")
# Those of Whisper and its ports, Teams, Zoom, Otter and Amazon. A post's `timestamp` is not among them.
_TIMES = {"start", "offsets", "timestamps", "startOffset", "end_ts", "start_offset", "start_time"}
_OF_DOCUMENTS = ("date", "title", "author", "url")
_DEEPEST = 5
_LONGEST_STATUS_IN_WORDS, _LONGEST_DETAIL_IN_WORDS = 5, 20


def unnesting(sample: list[Record], chosen: str, origin: str) -> Callable[[Record], list[Record]] | None:
    """What makes rows of a record, or None if records are rows. `chosen` is --text-column, which may be a path."""
    names = [chosen.rpartition(".")[2].lower()] if chosen else list(_TEXT_NAMES)
    if not chosen and _segments(sample[0]):
        return lambda record: [_as_transcript(record)]
    if any(_is_own_text(key.lower(), value, chosen.lower()) for record in sample for key, value in record.items()):
        return None
    for depth in range(1, _DEEPEST + 1):
        inner = [found for record in sample for found in _objects(record, depth)]
        for name in names:
            paths = {
                path
                for path, one, _ in inner
                if _text_in(one, name) and f".{path}.{name}".lower().endswith(f".{chosen or name}".lower())
            }
            if paths and (chosen or not _has_longer_field(sample, name)):
                hint(f"{origin}: the text is taken from {min(paths)}.{name}{' and its like' * (len(paths) > 1)}.")
                return partial(_rows, depth=depth, names=[name, *names], paths=paths, chosen=chosen)
    return None


def _is_own_text(key: str, value: Any, chosen: str) -> bool:
    """A server's answer has a short `message` beside its data."""
    if isinstance(value[0] if isinstance(value, list) and value else value, dict):
        return False
    if chosen:
        return key == chosen
    return key in _TEXT_NAMES[:2] or (key in _TEXT_NAMES and len(str(value).split()) > _LONGEST_STATUS_IN_WORDS)


def _objects(record: Record, depth: int, path: str = "") -> Iterator[tuple[str, Record, Record]]:
    """Those at one depth, each with its path, and with the plain values of the objects around it."""
    if not depth:
        yield path[1:], record, {}
        return
    around = _plain_values(record)
    for key, value in record.items():
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, dict):
                yield from ((at, one, around | more) for at, one, more in _objects(child, depth - 1, f"{path}.{key}"))


def _plain_values(record: Record) -> Record:
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}


def _text_in(record: Record, name: str) -> str:
    """Telegram cuts a text into a list where it has links."""
    value = record.get(name) or next((value for key, value in record.items() if key.lower() == name), "")
    parts = (
        part.get("text") if isinstance(part, dict) else part for part in (value if isinstance(value, list) else [value])
    )
    return "".join(part for part in parts if isinstance(part, str))


def _rows(record: Record, depth: int, names: list[str], paths: set[str], chosen: str) -> list[Record]:
    """One list may have texts under several names, as Reddit's has posts and comments."""
    rows, column = [], chosen or "text"
    for path, one, around in _objects(record, depth):
        tried = names if path in paths else [] if "." in chosen else names[:1]
        name, text = next(((name, text) for name in tried if (text := _text_in(one, name))), ("", ""))
        if text:
            # The name of a whole export is not that of each text.
            shared = {key: value for key, value in around.items() if key.lower() not in ("name", column.lower())}
            rows.append(shared | {key: value for key, value in one.items() if key.lower() != name} | {column: text})
    return rows or [{column: None}]


def _has_longer_field(sample: list[Record], name: str) -> bool:
    """Then that may be the text, and the user must choose."""
    words: Counter[str] = Counter()
    longest: Counter[str] = Counter()
    for depth in range(_DEEPEST + 1):
        for _, one, _ in (found for record in sample for found in _objects(record, depth)):
            for key, value in one.items():
                size = len(value.split()) if isinstance(value, str) else 0
                words[key.lower()] += size
                longest[key.lower()] = max(longest[key.lower()], size)
    return any(words[key] > 2 * words[name] and size > _LONGEST_DETAIL_IN_WORDS for key, size in longest.items())


def _segments(record: Record, depth: int = _DEEPEST) -> list[Record]:
    """The timed or spoken stretches that make up its text. A list of single words has fewer spaces than theirs."""
    lists = [_segments(value, depth - 1) for value in record.values() if isinstance(value, dict) and depth]
    for value in record.values():
        if isinstance(value, list) and value and all(isinstance(one, dict) for one in value):
            keys = {key for one in value[:10] for key in one}
            is_dialogue = keys & set(_SPEAKERS[:-1]) and keys <= {*_SPEAKERS, "text", "id"}
            lists += [value] if is_dialogue or (keys & _TIMES and keys.isdisjoint(_OF_DOCUMENTS)) else []
    best = max(lists, key=lambda segments: sum(len(_said(one)) for one in segments), default=[])
    # A text's entities have a start too, but they are not all of it.
    own = [
        value
        for key, value in record.items()
        if isinstance(value, str)
        and (_is_own_text(key.lower(), value, "") or value.count(" ") > _LONGEST_DETAIL_IN_WORDS)
    ]
    return best if _ink(map(_said, best)) > 0.98 * max((_ink([text]) for text in own), default=0) else []


def _said(segment: Record) -> str:
    return next(filter(None, (_text_in(segment, name) for name in ("text", "transcript"))), "").strip()


def _ink(texts: Iterable[str]) -> int:
    return sum(len(word) for text in texts for word in text.split())


def _as_transcript(record: Record) -> Record:
    turns = [{"speaker": _speaker_of(one), "text": _said(one)} for one in _segments(record) or [record]]
    facts = {key: value for key, value in _plain_values(record).items() if key.lower() not in _TEXT_NAMES}
    return facts | {"text": turns}


def _speaker_of(segment: Record) -> str:
    """Zoom lists the users who were heard."""
    users = segment.get("users")
    for one in (segment, *islice(users if isinstance(users, list) else (), 1)):
        for key in _SPEAKERS if isinstance(one, dict) else ():
            if isinstance(name := one.get(key), str | int):
                return str(name)
    return ""
