"""The apostrophe that keeps a spreadsheet from running a cell of a CSV as a formula."""

import re

# Arrow reads these too, so they keep to what RE2 and Python share.
FORMULA_START = "(?:[\t\r\n]|[\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]*[-=+@＝＋－＠])"
# Text that looks guarded already gets a guard too, so that a reader can always take one off.
NEEDS_GUARD = f"'*{FORMULA_START}"
_needs_guard = re.compile(NEEDS_GUARD).match


def with_formula_guard(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def without_formula_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell
