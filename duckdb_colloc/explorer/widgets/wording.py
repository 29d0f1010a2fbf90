"""Values and messages as a page shows them."""

import math
import re
from typing import Any

from ...output.terminal import escaped

# The analyses speak of flags and commands, and the explorer has controls.
_REWORDINGS = {
    r"Choose with --spread\.": "Change that under “Spread over”.",
    r"\bgive --spread passages": "spread over passages",
    r"Give --spread passages": "Spread over passages to allow for them",
    r"[Ll]eave out --min-docs": "lower “Min. documents”",
    r"rank with --by robust_\w+": "rank by a robust measure",
    r"too little evidence for robust_\w+": "too little evidence for a robust measure",
    r"fools \w+\. Give --skip-repeats to": "fools a robust measure. The commands take --skip-repeats, to",
    r"Give --versus another": "Give another",
    r"Lower --min-count or --min-docs": "Lower the minimums under “Options”",
    r"Without --bins, the seen": "The seen",
    r"Choose a part with --where, or give a --reference": "Pick a target that leaves some documents out",
    r"Choose another --unit": "Count by something else",
    r"Choose a coarser --group": "Group by something coarser",
    r": see `run DB tags`| `run DB tags` lists the corpus's labels\.": "",
    r"(?s)^No text matches .*": "No document matches all that is picked. Pick fewer, or other, values.",
    r" Write them as the ranking does, and give it the same options\.": " The subcorpus or the unit may have changed.",
    r" Take one from the `position` column of `search`\.": "",
}


def for_the_browser(message: str) -> str:
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    return visible(message)


def visible(text: Any) -> str:
    """Without what would reorder the text around it, or is not allowed in SVG."""
    return re.sub("[\ufffe\uffff]", "\ufffd", escaped(str(text)))


def short(name: Any) -> str:
    """A path without its folders."""
    return re.sub(r"^.*/(?=[^/]+\.[A-Za-z]\w{1,7}(?:#[^/]*)?$)", "", str(name))


def shown(value: Any, places: int = 2, keeps_digits: bool = False) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return visible(value)
    if isinstance(value, int):
        text = f"{value:,}"
    elif math.isinf(value):
        text = "-∞" if value < 0 else "∞"
    elif abs(value) >= 1e12 or (keeps_digits and 0 < abs(value) < 0.001):
        digits, power = f"{value:.2e}".split("e")
        text = f"{digits}×10{raised(int(power))}"
    else:
        text = f"{value:#.3g}" if keeps_digits and 0 < abs(value) < 1 else f"{value:z,.{places}f}"
    return text.replace("-", "−")


def raised(power: float) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
