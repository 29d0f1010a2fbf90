"""SubRip and WebVTT: what is said, without numbers, times, notes and styling. A sentence may span several cues."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise

from ...errors import CollocError
from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import TURN, Close, Item, Open, Options, Piece, Registry, bad_line
from ..markup.flow import in_even_pieces
from ..prose.documents import read_extracted
from ..prose.whole import whole_text
from ..speech.labels import WITH_COLON, find_labels, is_numbered_speaker
from ..speech.rolling import Cue, Line, each_line_once

_TIME = r"\d+:\d+(?::\d+)?(?:[.,:]\d+)?"
_TIMES = re.compile(rf"{_TIME}\s*-->\s*{_TIME}")
_BROKEN_TIMES = re.compile(rf"\d.*-->|.*-->\s*{_TIME}|{_TIME}(?:&gt;|[-–—=>→ ])+\d+:[\d:]+[.,]\d{{3}}")
_WORD_TIME = re.compile(f"<{_TIME}>")
_MARKUP = re.compile(rf"<rt>[^<]*|</?[A-Za-z][^<>]*>|<{_TIME}>|\{{(?:\\|[yY]:)[^{{}}]*\}}")
_LINE_BREAK = re.compile(r"(?i:<br\s*/?>)|\\N")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?(?:\s([^<>]*))?>|</v>")
_ENDS_SENTENCE = re.compile(r"[.!?。！？\])♪][\"'”’»]?$").search
_ENTITY = re.compile(r"&#?\w{1,10};")
_NOT_SPOKEN = re.compile(r"(?:WEBVTT|NOTE)(?:\s|$)|(?:STYLE|REGION)$")


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    lines = whole_text(read_text(file, options.encoding), file.label).split("\n")
    cues = _with_labels([cue for own in _cues(lines, file.label) if (cue := _said(own))])
    return read_extracted(file, in_even_pieces(_turns(each_line_once(cues))), options, documents)


def _cues(lines: Iterable[str], origin: str) -> Iterator[list[str]]:
    cue: list[str] = []
    has_cue = is_vtt = is_aside = False
    is_after_blank = True
    for number, (line, following) in enumerate(pairwise(chain(map(str.strip, lines), [""])), 1):
        is_vtt |= line.startswith("WEBVTT") and not has_cue
        is_label = _TIMES.match(following) and (line.isdecimal() or (is_vtt and is_after_blank))
        if _TIMES.match(line):
            yield cue
            cue, has_cue, is_aside = [], True, False
        elif _BROKEN_TIMES.match(line):
            raise bad_line(origin, number, "these times are broken. Write them as 00:01:02,500 --> 00:01:04,000.")
        elif is_vtt and is_after_blank and _NOT_SPOKEN.match(line):
            is_aside = True
        elif line and not is_aside and not is_label:
            if not has_cue:
                raise CollocError(f"{origin}, line {number}: subtitles start with their times. Is it --format text?")
            cue.append(line)
        is_after_blank = not line
    yield cue


def _said(lines: list[str]) -> Cue:
    """A second voice in a line starts another."""
    cue, voice = [], None
    for line in lines:
        for place, stretch in enumerate(_VOICE.split(_LINE_BREAK.sub("\n", line))):
            if place % 2:
                voice = _plain(stretch or "")
                continue
            for row in stretch.split("\n"):
                if text := _plain(_MARKUP.sub("", row).replace("\\h", " ")):
                    cue.append(Line(text, voice, bool(_WORD_TIME.search(row))))
    return cue


def _with_labels(cues: list[Cue]) -> list[Cue]:
    """Zoom and WhisperX name the speaker at the start of each cue, and Otter where a turn starts."""
    lines = [line for cue in cues for line in cue]
    labels = find_labels([line.text if line.voice is None else "" for line in lines], WITH_COLON)
    are_usual = len(labels) > max(1, len(cues) / 2)
    # One word that recurs alone, as in "Listen: no", is what somebody says.
    recurring = {label.speaker for label in labels.values() if label.recurs}
    are_names = len(recurring) > 1 or any(" " in name for name in recurring)
    labels = {
        row: label
        for row, label in labels.items()
        if are_usual
        or label.speaker.isupper()
        or is_numbered_speaker(label.speaker)
        or (are_names and label.recurs and (0 in labels or label.speaker.istitle()))
    }
    if not labels:
        return cues
    firsts = list(accumulate(map(len, cues), initial=0))
    heard = [labels[row].speaker if row in labels else None for row in firsts[:-1]]
    lasts_on = 0 in labels and 10 * sum(bool(one) and one == other for one, other in pairwise(heard)) < len(labels)
    voice, starts = None, set(firsts)
    for row, line in enumerate(lines):
        if label := labels.get(row):
            voice, line = label.speaker, line._replace(text=line.text[label.end :])
        elif (row in starts and not lasts_on) or line.text.startswith("- "):
            voice = None
        lines[row] = line._replace(voice=voice) if line.voice is None else line
    return [lines[start:end] for start, end in pairwise(firsts)]


def _plain(text: str) -> str:
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def _turns(lines: Iterable[Line]) -> Iterator[Piece]:
    """A cue that names no voice has none, unless it finishes a sentence."""
    speaker, is_mid_sentence = "", False
    for line in lines:
        voice = line.voice if line.voice is not None else speaker if is_mid_sentence else ""
        if voice != speaker:
            speaker = voice
            yield Open(TURN, {"speaker": speaker}) if speaker else Close(TURN)
        is_mid_sentence = not _ENDS_SENTENCE(line.text)
        yield f"{line.text}\n"
