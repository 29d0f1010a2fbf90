"""SubRip and WebVTT: what is said, without numbers, times, notes and styling. A sentence may span several cues."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ...errors import CollocError
from ..inputs.decoding import read_text, split_lines
from ..inputs.files import File
from ..items import Item, Options, Registry, bad_line
from ..limits import LONGEST_TOKEN_LINE
from ..prose.documents import read_extracted

_TIME = r"\d+:\d+(?::\d+)?(?:[.,:]\d+)?"
_TIMES = re.compile(rf"{_TIME}\s*-->\s*{_TIME}")
_BROKEN_TIMES = re.compile(rf"\d.*-->|.*-->\s*{_TIME}|{_TIME}(?:&gt;|[-–—=>→ ])+\d+:[\d:]+[.,]\d{{3}}")
_WORD_TIME = re.compile(f"<{_TIME}>")
_MARKUP = re.compile(rf"<rt>[^<]*|</?[A-Za-z][^<>]*>|<{_TIME}>|\{{(?:\\|[yY]:)[^{{}}]*\}}")
_BREAK = re.compile(r"(?i)<br\s*/?>|<v[\s.][^<>]*>|\\[Nh]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_NOT_SPOKEN = re.compile(r"(?:WEBVTT|NOTE)(?:\s|$)|(?:STYLE|REGION)$")


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    lines = split_lines(read_text(file, options.encoding), file.label, LONGEST_TOKEN_LINE)
    return read_extracted(file, _said(_cue_lines(lines, file.label)), options, documents)


def _cue_lines(lines: Iterable[str], origin: str) -> Iterator[str]:
    has_cue = is_vtt = is_aside = False
    is_after_blank = True
    for number, (line, following) in enumerate(pairwise(chain(map(str.strip, lines), [""])), 1):
        is_vtt |= line.startswith("WEBVTT") and not has_cue
        is_label = _TIMES.match(following) and (line.isdecimal() or (is_vtt and is_after_blank))
        if _TIMES.match(line):
            has_cue, is_aside = True, False
        elif _BROKEN_TIMES.match(line):
            raise bad_line(origin, number, "these times are broken. Write them as 00:01:02,500 --> 00:01:04,000.")
        elif is_vtt and is_after_blank and _NOT_SPOKEN.match(line):
            is_aside = True
        elif line and not is_aside and not is_label:
            if not has_cue:
                raise CollocError(f"{origin}, line {number}: subtitles start with their times. Is it --format text?")
            yield line
        is_after_blank = not line


def _said(lines: Iterable[str]) -> Iterator[str]:
    """Automatic captions time each word, and show each line again as it rolls up."""
    rolling = None
    for line in lines:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", _BREAK.sub(" ", line))).strip()
        is_timed = bool(_WORD_TIME.search(line))
        if text and (is_timed or text != rolling):
            rolling = text if is_timed or rolling else None
            yield f"{text}\n"
