"""Whether the package is running as a command, and so whether its messages name flags or Python's parameters.

Messages are written with flags. The explorer runs under a command, and puts its controls in their place.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

# The words of the command that is running, if one is. It holds for every thread.
command: list[str] = []

_UNLIKE_THEIR_FLAGS = {
    "--limit 0": "limit=None",
    "--reference-where": "reference",
    "--from": "from_language",
    "--wait SECONDS": "wait",
    "--no-parser": "parser=False",
    "--no-words-only": "words_only=False",
    "--no-main-text": "main_text=False",
}
# The flags that messages give with a value, and the words that follow one as part of the sentence.
_WITH_A_VALUE = "by|columns|date-order|encoding|format|id-column|language|metadata-columns|over|spread|text-column"
_PROSE = "a|an|and|or|is|if|to|for|with|several|must|names|needs|can|cannot|takes|has|have"
_FLAG = re.compile(
    rf"""(?<![^\s(])(?:
        (?P<unlike>{"|".join(map(re.escape, _UNLIKE_THEIR_FLAGS))})
        | --(?P<set>{_WITH_A_VALUE})\ (?!(?:{_PROSE})\b)(?P<value>''|\w+(?:[-,]\w+)*)
        | --(?P<name>[a-z]+(?:-[a-z]+)*)
    )(?![\w-]|\.\w)""",
    re.VERBOSE,
)
# A command with a flag, or else a quotation, which is the user's text.
_CALL_OR_QUOTATION = re.compile(
    r"""`(?P<method>[a-z]+)(?: DB)? --(?P<flag>[a-z-]+)(?: (?P<given>[^`\s]+))?`"""
    r"""|`[^`]*`|(?<!\w)'[^']+'(?!\w)|"[^"]*\""""
)


@contextmanager
def running(words: Sequence[str]) -> Iterator[None]:
    earlier, command[:] = command[:], words
    try:
        yield
    finally:
        command[:] = earlier


def worded(message: str) -> str:
    if command or "--" not in message:
        return message
    pieces, end = [], 0
    for found in _CALL_OR_QUOTATION.finditer(message):
        pieces += [_FLAG.sub(_as_parameter, message[end : found.start()]), _as_call(found)]
        end = found.end()
    return "".join([*pieces, _FLAG.sub(_as_parameter, message[end:])])


def _as_parameter(flag: re.Match[str]) -> str:
    if flag["unlike"]:
        return f"`{_UNLIKE_THEIR_FLAGS[flag['unlike']]}`"
    if flag["set"]:
        return f"`{_argument(flag['set'], flag['value'])}`"
    return f"`{flag['name'].replace('-', '_')}`"


def _as_call(found: re.Match[str]) -> str:
    if not found["method"]:
        return found[0]
    # Without a value, such a flag is a switch or stands for any value.
    given = found["given"] or ("FILE" if found["flag"] == "metadata" else None)
    return f"`{found['method']}({_argument(found['flag'], given)})`"


def _argument(flag: str, value: str | None) -> str:
    if value is None or value.isupper():
        value = "..." if value else "True"
    elif not value.replace(".", "").isdecimal():
        value = repr(value.strip("'"))
    return f"{flag.replace('-', '_')}={value}"
