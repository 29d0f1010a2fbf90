"""Finds the labels that name the speakers of a transcript. A line may start like one by chance, but a label recurs."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import regex

_CLOCK = r"\d{1,2}:\d\d?(?::\d\d?)?(?:[.,]\d+)?"
_TIME = rf"[\[(]?(?P<time>{_CLOCK})[\])]?"
_NOTE = r"[\[(](?P<note>[^\])]{1,80})[\])]"
_WORD = r"[\pL\pN#][\pL\pM\pN'’._#/&@-]{0,39}+"
_NAME = rf"(?P<name>{_WORD}(?:,?\p{{Zs}}+(?:[-–|&] )?{_WORD}){{0,5}}?)"
_CAPITALS = r"\p{Lu}[\p{Lu}\pM'’-]+"
# The times of a cue, which Whisper puts in brackets before its text.
CUE_TIMES = regex.compile(rf"\s*\[?{_CLOCK} *--> *{_CLOCK}\]?\s*|\s*\[?{_CLOCK}\]?\s*$")

WITH_COLON = regex.compile(
    rf"\s*(?:{CUE_TIMES.pattern}|{_TIME}\s+(?:[-–]\s+)?|\d{{1,5}}[.)]?\s+|>> *|- )?(?:{_NAME}|\[{_NAME}\])"
    rf"(?:\s*{_NOTE})??(?:\s*{_TIME})?\s*(?::(?![/\d:])|：)\s*"
)
# Otter, Teams and Zoom put a name and a time on a line of their own. Word's transcriber has the time first.
WITH_TIME = regex.compile(rf"\s*(?:{_NAME}|\[{_NAME}(?: {_NOTE})?\])(?: {_NOTE})??(?:\s+[-–|])?\s+{_TIME}\s*$")
AFTER_TIME = regex.compile(rf"\s*{_TIME}\s+{_NAME}(?<![.,])\s*$")
# Older exports from Teams have a cue's times, the name, and the text.
UNDER_TIMES = regex.compile(rf"\s*{_NAME}(?: {_NOTE})?\s*$")
WITH_POINT = regex.compile(
    rf"\s*(?P<name>(?:(?:MRS?|MS|DR|ST)\. )?(?:\d )?{_CAPITALS}(?: (?:{_CAPITALS}|and|\d)){{0,4}})"
    rf"(?:\s*{_NOTE})?\.(?:\s+|$)"
)
HEADING = regex.compile(r"\s*(?:ACT|SCENE|Act|Scene) +(?:[IVXL]+|\d+)(?:[.:,]|\s*$)")
is_numbered_speaker = regex.compile(r"(?i)(?:speaker|spk)[ _]?(?:\d+|[a-z])").fullmatch
_HAS_CLOCK = re.compile(r":\d").search
_STANDS_APART = re.compile(r"(?:\s\s|\t|\] )[\d:]+\s*$").search
_IN_ZOOMS_CHAT = re.compile(r"^From (.+?)(?: [Tt]o .+)?$")
_HAS_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d/\d\d?/\d\d|^(?:19|20)\d\d(?:\d{4})?$|^v?\d+\.\d").search
_PARTICLES = set(str.split("and of the al bin da das de del della den der di do dos du el la le ter van von y zu"))
# These start the lines of letters, records, manuals, logs, diaries, songs and stories.
is_field = regex.compile(
    r"(?i)(?:from|to|b?cc|re|subject|date|sent|time|title|authors?|name|age|sources?|url|link|id|type|tags?|category"
    r"|location|address|e-?mail|phone|year|language|status|abstract|summary|description|keywords|usage|examples?"
    r"|notes?|nb|ps|tip|hint|warning|caution|error|info|debug|input|output|returns?|parameters|args|default|see also"
    r"|ingredients|method|definition|theorem|proof|problem|solution|results?|for example|von|an|betreff|datum|titel"
    r"|options|arguments|copyright|licen[cs]e|autor|quelle|objet|titre|auteur|fecha|título"
    r"|files?|comments?|format|version|fix(?:e[ds])?|bug ?fix|feat(?:ure)?|add(?:ed)?|changed?|removed?|updated?|warn"
    r"|what|why|when|where|how|pros|cons|verdict|rating|review|headline|text|body|meaning|synonyms|translation"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|verse|refrain)"
    r"|(?:chapter|section|part|step|figure|fig\.|table|page|day|item|article|example|exercise|rule|note"
    r"|verse|room|week) [\dIVX.]+"
    r"|.* (?:said|says|asked|replied|answered|wrote|writes|added|thought)"
).fullmatch


class Label(NamedTuple):
    speaker: str
    # `time` and `note`.
    details: dict[str, str]
    # Where the speech starts in its line.
    end: int
    recurs: bool


def find_labels(lines: Sequence[str], pattern: regex.Pattern[str]) -> dict[int, Label]:
    """By line. One name in several letter cases is one speaker."""
    found = {row: label for row in _rows_for(lines, pattern) if (label := pattern.match(lines[row]))}
    names = {row: _name_in(label) for row, label in found.items() if not HEADING.match(lines[row])}
    if pattern is not WITH_COLON:
        names = {row: name for row, name in names.items() if any(map(str.isalpha, name))}
    uses, distinct = Counter(map(str.casefold, names.values())), Counter(names.values())
    fields, dates = set(filter(is_field, distinct)), set(filter(_HAS_DATE, distinct))
    styles: Counter[str] = Counter()
    for name in filter(_may_be_name, distinct):
        styles[_style(name)] += distinct[name]
    usual = {name.casefold(): name for name, _ in sorted(distinct.items(), key=lambda one: one[1])}

    # Where nearly every line has one, a stranger's is no chance.
    are_everywhere = sum(count for count in uses.values() if count > 1) > 0.75 * sum(map(bool, map(str.strip, lines)))

    def is_label(row: int, name: str) -> bool:
        if name in fields:
            return uses[name.casefold()] > max(1, len(names) / 4)
        if uses[name.casefold()] > 1 or (are_everywhere and pattern is WITH_COLON):
            return True
        if pattern is not AFTER_TIME and found[row].groupdict().get("time"):
            # Speech may end in a time too, and a title in a date.
            return bool(_STANDS_APART(lines[row]) or (_may_be_name(name) and not re.search(r"\d{4}", name)))
        is_usual = _style(name) == "capitals" or 4 * styles[_style(name)] > styles.total()
        is_set_apart = _style(name) == "capitalised" and not (row and lines[row - 1].strip())
        return _may_be_name(name) and (is_usual or is_set_apart)

    return {
        row: Label(
            usual[name.casefold()],
            {key: value for key, value in found[row].groupdict().items() if value and key != "name"},
            found[row].end(),
            uses[name.casefold()] > 1,
        )
        for row, name in names.items()
        if name not in dates and is_label(row, name)
    }


def _name_in(label: regex.Match[str]) -> str:
    name = " ".join(label["name"].split())
    return _IN_ZOOMS_CHAT.sub(r"\1", name) if name.startswith("From ") and label.groupdict().get("time") else name


def _rows_for(lines: Sequence[str], pattern: regex.Pattern[str]) -> list[int]:
    """Few lines are worth a try."""
    if pattern is UNDER_TIMES:
        cues = (row for row, line in enumerate(lines[:-2]) if "-->" in line and CUE_TIMES.fullmatch(line))
        return [row + 1 for row in cues if lines[row + 2].strip() and not CUE_TIMES.match(lines[row + 2])]
    if pattern is WITH_POINT:
        return [row for row, line in enumerate(lines) if "." in line and line.lstrip(" \t0123456789")[:2].isupper()]
    rows = [row for row, line in enumerate(lines) if ":" in line or "：" in line]
    return rows if pattern is WITH_COLON else [row for row in rows if _HAS_CLOCK(lines[row])]


def _may_be_name(name: str) -> bool:
    first, *others = words = name.split()
    is_numbered = len(others) == 1 and others[0].isdigit()
    is_phrase = others and (first.islower() or words[-1].islower() or any(map(str.islower, {*others} - _PARTICLES)))
    return bool(is_numbered or not is_phrase or (len(others) == 1 and not first.islower() and len(others[0]) == 1))


def _style(name: str) -> str:
    return "lower case" if name.islower() else "capitals" if name.isupper() else "capitalised"
