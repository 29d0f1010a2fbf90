"""A dictionary as it is typed: a line for each category, with a colon before its entries and commas between them."""

from ...analyses.core.parameters import names_in_list
from ...errors import CollocError

_LONGEST_TYPED = 100_000


def from_typed(text: str) -> dict[str, list[str]]:
    if len(text) > _LONGEST_TYPED:
        raise CollocError("That is too long to be typed. Put it in a table of category and entry, and drop that.")
    entries: dict[str, list[str]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        category, _, rest = (part.strip() for part in line.partition(":"))
        if category and (own := names_in_list(rest)):
            entries.setdefault(category, []).extend(own)
        elif line.strip():
            raise CollocError(f"Line {number} needs a category, a colon and some entries, as in “money: tax*, debt”.")
    return entries


def as_typed(entries: dict[str, list[str]]) -> str | None:
    """None if it could not be read back."""
    typed = "".join(f"{category}: {', '.join(map(_quoted, own))}\n" for category, own in entries.items())
    return None if len(typed) > _LONGEST_TYPED // 2 or any(":" in category for category in entries) else typed


def _quoted(entry: str) -> str:
    return '"' + entry.replace('"', '""') + '"' if "," in entry or '"' in entry else entry
