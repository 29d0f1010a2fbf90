"""Knows a transcript by its labels, and cuts it into turns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import dropwhile, pairwise

import regex

from ...errors import CollocError
from ..items import TURN, Close, Open, Options, Piece
from . import labels as forms
from .labels import CUE_TIMES, HEADING, Label, find_labels, is_field, is_numbered_speaker

_OPENING = 20_000
_FORMS = (forms.WITH_TIME, forms.WITH_COLON, forms.UNDER_TIMES, forms.AFTER_TIME)
# A turn may have several paragraphs, but not so many on average.
_MOST_PARAGRAPHS = 5
_IS_WORD = regex.compile(r"\P{L}{0,3}\pL[\pL\pM'’:，。？！、-]*\P{L}{0,4}(?<!\d)").fullmatch
_DIRECTION = re.compile(r"\s*\[[^\[\]]*\]\s*$")
# What Otter and Teams add. Otter's two headings each have a list on the next line.
_ADDED = re.compile(r"\s*(?:Transcribed by https://otter\.ai|[^.?!]{1,80} (?:started|stopped) transcription)\s*$")
_ADDED_LISTS = ("SUMMARY KEYWORDS", "SPEAKERS")


def is_transcript(text: str) -> bool:
    """By its opening: there are times that run on, or speakers who take turns, and not much else."""
    opening = text[:_OPENING]
    if opening.count(":") + opening.count("：") < 2:
        return False
    lines = opening.split("\n")
    starts = [row for row, line in enumerate(lines) if line.strip() and (not row or _ends_paragraph(lines[row - 1]))]
    fewest = max(2, len(starts) / _MOST_PARAGRAPHS)
    if len(with_colon := [line for line in lines if ":" in line[:150] or "：" in line[:150]]) < fewest:
        return False
    labels = _labels(lines)
    times = [label.details["time"] for label in labels.values() if "time" in label.details]
    bare = [found[0] for line in with_colon if (found := CUE_TIMES.match(line))]
    if any(is_field(label.speaker) for label in labels.values()):
        return False
    if len(bare) >= fewest and _run_on(bare) and ("-->" in bare[0] or re.match(r"\W*0+:0\d", bare[0])):
        return True
    if len(labels) < fewest:
        return False
    if all(is_numbered_speaker(label.speaker) for label in labels.values()):
        return True
    if 2 * len(times) > len(labels):
        return _run_on(times) and _are_timed_turns(labels, lines, times)
    # In a mere question and its answer, nobody speaks twice.
    is_exchange = len(labels) == sum(map(bool, map(str.strip, lines))) <= 3 and "?" in lines[min(labels)]
    return is_exchange or _take_turns(labels, lines)


def _are_timed_turns(labels: dict[int, Label], lines: list[str], times: list[str]) -> bool:
    """Timetables, verses, scores and logs have such numbers too, but they seldom start at nought."""
    is_from_nought = bool(re.match(r"0+:(?:0\d|\d\d:)", times[0]))
    said = [text for row, label in labels.items() if (text := lines[row][label.end :].strip())]
    if 2 * len(said) > len(labels):
        return 2 * sum(map(_is_like_speech, said)) > len(said) if is_from_nought else _take_turns(labels, lines)
    if any(re.fullmatch(r"\d+:\d", time) for time in times):
        return False
    return is_from_nought or 2 * sum(label.recurs for label in labels.values()) > len(labels)


def _take_turns(labels: dict[int, Label], lines: list[str]) -> bool:
    """The fields of records recur too, but they hold no sentences, and a list of them has many that do not."""
    # What comes before the first speaker may describe the recording.
    rows = list(dropwhile(lambda row: not labels[row].recurs, labels))
    strangers = sum(not labels[row].recurs for row in rows)
    changes = sum(labels[one].speaker != labels[other].speaker for one, other in pairwise(rows))
    said = (lines[row][labels[row].end :].strip() or "".join(lines[row + 1 : row + 3]).strip() for row in rows)
    is_mostly_speech = sum(map(_is_like_speech, said)) > 0.7 * len(rows)
    # Entries under a heading, as in a log, are indented.
    if 2 * sum(lines[row].startswith((" ", "\t", "-")) for row in rows) > len(rows) and any(
        line[:1].strip() for line in lines[rows[0] :]
    ):
        return False
    return is_mostly_speech and changes >= max(2, len(rows) / 4) and strangers <= max(1, len(rows) / 5)


def _is_like_speech(text: str) -> bool:
    is_of_words = 2 * sum(map(bool, map(_IS_WORD, tokens := text.split()))) > len(tokens)
    return is_of_words and not text.startswith(("* ", "- ")) and (_ends_paragraph(text) or not text.istitle())


def with_any_turns(pieces: Iterable[Piece], origin: str, options: Options) -> Iterable[Piece]:
    """For a document that is held whole."""
    held = list(pieces)
    if options.format == "transcript":
        return with_turns(held, origin, may_be_play=True)
    opening = "".join(piece[:_OPENING] for piece in held[:_OPENING] if isinstance(piece, str))
    return with_turns(held, origin) if not options.is_verbatim and is_transcript(opening) else held


def with_turns(pieces: Iterable[Piece], origin: str, may_be_play: bool = False) -> Iterator[Piece]:
    """The labels and the times are no text."""
    parts: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str):
            unfinished = parts.pop() if parts and isinstance(parts[-1], str) else ""
            parts += re.findall(r".*\n|.+", unicodedata.normalize("NFC", f"{unfinished}{piece}"))
        else:
            parts.append(piece)
    lines = [part if isinstance(part, str) else "" for part in parts]
    labels = _labels(lines)
    if may_be_play:
        labels = max(labels, find_labels(lines, forms.WITH_POINT), key=len)
    if not labels and any(map(str.strip, lines)) and not any(map(CUE_TIMES.match, lines)):
        raise CollocError(f"{origin} names no speaker. Start each turn as in `ANN: well`, or give --format text.")
    return _turns(parts, labels)


def _labels(lines: list[str]) -> dict[int, Label]:
    """In the form that most lines have."""
    return max((find_labels(lines, form) for form in _FORMS), key=len)


def _turns(parts: list[Piece], labels: dict[int, Label]) -> Iterator[Piece]:
    turn, is_added_list = None, False
    for row, line in enumerate(parts):
        if not isinstance(line, str):
            yield from (Close(TURN), line) if line.kind == "note" else [line]
        elif label := labels.get(row):
            before, turn = turn, Open(TURN, {"speaker": label.speaker, **label.details})
            # A program names the speaker of each stretch, even within a sentence.
            is_stretch = label.speaker.startswith("SPEAKER_") or "-->" in f"{parts[row - 1]}{line}"
            yield from [line[label.end :]] if turn == before and is_stretch else (turn, line[label.end :])
        elif HEADING.match(line):
            turn = None
            yield from (Close(TURN), Open("head"), line, Close("head"), "\n\n")
        elif times := CUE_TIMES.match(line):
            yield line[times.end() :]
        elif _DIRECTION.match(line):
            yield from (Close(TURN), Open("stage"), line, Close("stage"), turn or "\n\n")
        elif not turn and (is_added_list or line.strip() in _ADDED_LISTS):
            is_added_list = line.strip() in ("", *_ADDED_LISTS)
        elif not _ADDED.match(line):
            yield line


def _ends_paragraph(line: str) -> bool:
    return line.rstrip()[-1:] in ".?!。"


def _run_on(times: list[str]) -> bool:
    clocks = (re.findall(r"\d+", re.split(r"[.,]|-->", time)[0]) for time in times)
    seconds = [sum(int(part) * 60**place for place, part in enumerate(reversed(clock))) for clock in clocks]
    return 5 * sum(later < earlier for earlier, later in pairwise(seconds)) < len(seconds)
