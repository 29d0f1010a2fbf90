"""The one exception family."""

from collections.abc import Iterable

from .door import worded


class CollocError(Exception):
    """Bad input or a failed query. The message is one line, with the cause and the remedy."""

    def __str__(self) -> str:
        return worded(super().__str__())


def unknown_name(kind: str, name: str, known: Iterable[str]) -> CollocError:
    import difflib

    choices = sorted(known)
    if close := difflib.get_close_matches(name, choices, n=1):
        return CollocError(f"There is no {kind} {name!r}. Did you mean {close[0]}?")
    remedy = f"Choose from {', '.join(choices)}." if choices else "Leave it out."
    return CollocError(f"There is no {kind} {name!r}. {remedy}")


def require_known(kind: str, name: str, known: Iterable[str]) -> str:
    choices = list(known)
    if name not in choices:
        raise unknown_name(kind, name, choices)
    return name
