"""How an analysis declares its parameters, and those that the rankings share.

A parameter is annotated with an Option or an Argument, and has its default in the function's signature. Its command
is made from that signature.
"""

import csv
import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from typing import Annotated, Any, get_args

from ...choices import NameRule, ShownMeasure
from ...errors import CollocError

CONFIDENCE = 0.99


class Option:
    """`typed` is a default for the command line alone. `parse` makes the parameter's value from what was typed."""

    def __init__(
        self,
        help: str,
        metavar: str | None = None,
        *,
        flag: str | None = None,
        typed: Any = None,
        repeats: bool = False,
        parse: Callable[[Any], Any] | None = None,
    ) -> None:
        self.help, self.metavar, self.flag = help, metavar, flag
        self.typed, self.repeats, self.parse = typed, repeats, parse


class Argument:
    def __init__(self, metavar: str, *, repeats: bool = False) -> None:
        self.metavar, self.repeats = metavar, repeats


def plain_signature(analysis: Callable[..., Any]) -> inspect.Signature:
    """As a method, and without what the command line needs, for `help` to show."""
    signature = inspect.signature(analysis)
    source, *others = signature.parameters.values()
    plain = (one.replace(annotation=get_args(one.annotation)[0]) for one in others)
    return signature.replace(parameters=[source.replace(name="self", annotation=source.empty), *plain])


def none_for_zero(limit: int) -> int | None:
    return limit or None


def names_in_list(given: str | Sequence[str] | None) -> list[str]:
    """Names of columns, which may have spaces in them. One with a comma goes in double quotes."""
    if isinstance(given, str):
        given = next(csv.reader([" ".join(given.splitlines())], skipinitialspace=True), [])
    names = (str(name).strip() for name in given or ())
    return [name for name in names if name]


def _measure_names(typed: str | None) -> list[str] | None:
    names = (typed or "").replace(",", " ").split()
    return None if names == ["all"] else names


BY = Option("The measure to rank by.  [default: robust_mi]", "MEASURE")
KEY_BY = Option("The measure to rank by.  [default: robust_log_ratio]", "MEASURE")
Confidence = Annotated[float, Option("The confidence of the bounds.", "S")]
Bonferroni = Annotated[bool, Option("Correct the confidence for the number of candidates.")]
Limit = Annotated[int | None, Option("How many rows; 0 for all.", "N", typed=40, parse=none_for_zero)]
MinCount = Annotated[int, Option("Keep only what was seen this often.", "N")]
MinDocs = Annotated[int, Option("Keep only what is in this many documents.", "N")]
WordsOnly = Annotated[bool, Option("Leave out punctuation and numbers.")]
StopWords = Annotated[
    Iterable[str] | os.PathLike[str],
    Option(
        "Hide the words in a file, or the stop words of a language such as en, in any case.",
        "FILE|LANGUAGE",
        parse=lambda path: path or (),
    ),
]
Names = Annotated[NameRule | None, Option("Leave out names, or list only them.", "hide|only")]
Group = Annotated[
    str | Sequence[str] | None,
    Option("Split by a metadata column, or by SQL such as 'decade(year)'. It may be repeated.", "G"),
]
Queries = Annotated[str | Sequence[str], Argument("[QUERY]...", repeats=True)]
Dictionary = Annotated[Any, Option("Count its categories: a table, a .dic, YAML, or a saved one's name.", "FILE")]
Shares = Annotated[bool, Option("Give each item's share of all their hits, in place of its rate.")]
OtherPart = Annotated[Any, Option("Another part of the corpus. The command has --reference-where for it.")]
Reference = Annotated[Any, Option("Another corpus file, or a frequency list.", "FILE")]
ReferenceLanguage = Annotated[str | None, Option("In place of a reference, a language's word list, such as en.", "L")]
Aligned = Annotated[str | Sequence[str], Option("Show each hit's translation in these languages.", "L,L")]
MinScore = Annotated[float, Option("Leave out the segments whose score is lower.", "S")]
Width = Annotated[int, Option("Tokens of context on each side.", "N")]
Measures = Annotated[
    Sequence[ShownMeasure] | None, Option("More measures to show, or `all`.", "A,B", parse=_measure_names)
]


def require_confidence(confidence: Any) -> float:
    if not isinstance(confidence, Real) or not 0.5 <= float(confidence) < 1:
        raise CollocError(f"A confidence of {confidence!r} is not in [0.5, 1). For 99%, write 0.99.")
    return float(confidence)


def require_whole(name: str, value: Any) -> int:
    if not (isinstance(value, Integral) and 0 <= int(value) < 2**62):
        raise CollocError(f"--{name.replace('_', '-')} cannot be {value!r}. Give a whole number from 0 up.")
    return int(value)


def require_names(names: Any) -> str | None:
    if names not in (None, *get_args(NameRule)):
        raise CollocError(f"--names cannot be {names!r}. Choose hide, only or show.")
    return None if names is None else str(names)


def require_ngram(ngram: Any) -> int:
    if not 1 <= require_whole("ngram", ngram) <= 8:
        raise CollocError(f"An n-gram cannot have {ngram} words. Choose a length from 1 to 8.")
    return int(ngram)


def require_limit(limit: Any) -> int | None:
    return None if limit is None else require_whole("limit", limit)


def require_score(score: Any) -> Any:
    if not (isinstance(score, Real) and 0 <= float(score) <= 1):
        raise CollocError(f"A segment's score cannot be {score!r}. Give a number from 0 to 1.")
    return score
