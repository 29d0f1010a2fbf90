"""What counts as one word."""

from typing import NamedTuple


class Unit(NamedTuple):
    """`name` is as --unit takes it, and `sql` is a checked expression. `id_view` is the source that has it as ids."""

    name: str
    sql: str
    id_view: str | None = None
    is_lower_case: bool = False


WORD = Unit("word", "word", "word_ids")
LOWER = Unit("lower", "fold_case(word)", "lower_ids", is_lower_case=True)
LEMMA = Unit("lemma", "lemma")
_NAMED = {unit.name: unit for unit in (WORD, LOWER, LEMMA)} | dict.fromkeys(("pos", "tag"), Unit("pos", "pos"))


def is_named(typed: str) -> bool:
    return typed in _NAMED


def unit_named(typed: str) -> Unit:
    from ...database.expressions import one_expression

    is_lower_case = typed.lower().startswith("lower(")
    return _NAMED.get(typed) or Unit(typed, one_expression(typed, "--unit"), is_lower_case=is_lower_case)
