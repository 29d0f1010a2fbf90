"""Gives each file a name and a stored path that no other has, from no more of its path than the user gave."""

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count

from ...output.scratch import is_scratch
from ...readers.inputs.files import File, printable
from .places import parts_of


def as_name(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def names_for(file: File) -> list[str]:
    """Its name, and then the same with more and more of its folders."""
    return list(map(as_name, _endings(file, file.name.count("/") + 1)))


def paths_for(file: File, is_named: bool) -> list[str]:
    """A relative path is kept as it was typed. An absolute one starts at the file or the folder that it names."""
    if os.path.isabs(file.path):
        return _endings(file, file.name.count("/") + (1 if is_named else 2))
    return _endings(file, 1)[-1:]


def distinct(choices: Sequence[list[str]], taken: set[str]) -> list[str]:
    """For each list, the first choice that is nobody else's. Where there is none, a number tells them apart."""
    levels = [0] * len(choices)
    while True:
        chosen = [some[level] for some, level in zip(choices, levels, strict=True)]
        uses = Counter(chosen)
        clashing = [at for at, name in enumerate(chosen) if uses[name] > 1 or name in taken]
        if not (longer := [at for at in clashing if levels[at] + 1 < len(choices[at])]):
            break
        for at in longer:
            levels[at] += 1
    taken = taken | {name for name, times in uses.items() if times == 1 and name not in taken}
    for at in clashing:
        stem, extension = os.path.splitext(chosen[at])
        numbers = count(2)
        while chosen[at] in taken:
            chosen[at] = f"{stem} ({next(numbers)}){extension}"
        taken.add(chosen[at])
    return chosen


def _endings(file: File, least: int) -> list[str]:
    """No ending reaches the home folder, a temporary one of ours, or a step up."""
    path = os.path.splitdrive(os.path.normpath(file.path).removeprefix(os.path.expanduser(f"~{os.sep}")))[1]
    parts = parts_of(printable(path))
    most = next((at for at, part in enumerate(reversed(parts)) if part in ("", "..") or is_scratch(part)), len(parts))
    return ["/".join(parts[-depth:]) for depth in range(min(least, most), most + 1)]
