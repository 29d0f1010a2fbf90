"""Values and messages as a page shows them."""

import math
import re
from typing import Any

from ...output.terminal import escaped

# The analyses speak of flags and commands, and the explorer has controls.
_REWORDINGS = {
    r"`codes --lines` lists them": "They are marked under “Code the lines”",
    r"\bgive --spread passages": "spread over passages",
    r"[Ll]eave out --min-docs": "lower “Min. documents”",
    r"that --skip-repeats leaves out": "that is left out as a repeat",
    r" See the names with `sql DB 'FROM documents'`\.": " The overview lists them.",
    r"Choose another --group": "Group by something else",
    r"Give --versus another": "Give another",
    r"Lower --min-count or --min-docs": "Lower the minimums under “Options”",
    r"Lower --min-count\b": "Lower “Min. count” under “Options”",
    r"Leave out --names": "Set “Names” to “Show”",
    r"which --pos chooses": "which you can choose under “Tagged”",
    r"--no-words-only lists": "Untick “Words only” under “Options” for",
    r"For the lemma's own tag, use --pos": "For the lemma's own tag, use “Tagged”",
    r"choose their tags with --pattern": "choose their tags under “Pattern”",
    r"but --where or --unit leaves it out": "but not in this subcorpus, or not as “Count by” counts it",
    r"but this part of it": "but this subcorpus",
    r"It (?:searches|is sought in) the unit (\w+)": r"“Count by” is set to \1, so it is sought there",
    r"Use --limit, --sort and `frequency`": "Use “Sample”, “Sort by” and the tab “Forms”",
    r"To choose documents, use --where": "To choose documents, use “Subcorpus”",
    r"Run `(?:duckdb-colloc )?annotate DB \w+`[^.]*": "Annotate the corpus first",
    r"Add some text with `ingest`": "Add some documents",
    r"Raise --memory-limit, or lower --threads": "Pick a smaller subcorpus, or ask for fewer rows",
    r", as the text lacks it\.": ", as it does not occur here.",
    r", or merge phrases first with `learn-phrases`": "",
    r"give --passages": "see the repeated passages",
    r"\b(Use|use) simple_good_turing": r"\1 Simple Good-Turing",
    r"\b(Use|use|or) lidstone\b": r"\1 Lidstone",
    r"\b(Use|use|or) mle\b": r"\1 maximum likelihood",
    r"Choose a part with --where, or give a --reference[^.]*": "Pick a target that leaves some documents out",
    r"""give --where "language = '[\w-]+'\"""": "pick it under “Subcorpus”",
    r"Choose one with --where, and any other with --reference-where": "Pick a target within one language",
    r"give --from [\w-]+": "choose it under “From”",
    r"Check --from, --to and": "Check “From”, “Into” and",
    r" `frequency --entries` lists each entry's count\.": "",
    r"Draw a map, or give --group or --where": "See the map, take groups for the texts, or pick a subcorpus",
    r"For two, use `keywords` or `compare`": "For two, see Keywords or Compare",
    r"Give fewer --words, a --group, or a part with --where": "Take fewer words, groups for the texts, or a subcorpus",
    r"Choose another --unit": "Count by something else",
    r"Choose a coarser --group": "Group by something coarser",
    r"No pair qualifies\. Tags and .*": "No pair that is counted here has those tags, or that relation.",
    r" `run DB tags` lists the corpus's labels\.": "",
    r"(?s)^No text matches .*": "No document matches all that is picked. Pick fewer, or other, values.",
    r" Write them as the ranking does, and give it the same options\.": " The subcorpus or the unit may have changed.",
    r" Take one from the `position` column of `search`\.": "",
}
# For a message that no rule above knows.
_CONTROLS = {
    "where": "Subcorpus",
    "unit": "Count by",
    "spread": "Spread over",
    "skip-repeats": "Repeats",
    "names": "Names",
    "by": "Rank by",
    "group": "Group by",
    "over": "Over",
    "pos": "Tagged",
    "reference": "Reference",
    "reference-where": "Reference",
    "words-only": "Words only",
    "min-count": "Min. count",
    "min-docs": "Min. documents",
    "limit": "Rows",
}
_FLAG = re.compile(rf"(?<![^\s(])--({'|'.join(_CONTROLS)})(?![\w-])")
_CODE = re.compile(r"`(\w[^`]*)`")


def for_the_browser(message: str) -> str:
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    message = _FLAG.sub(lambda flag: f"“{_CONTROLS[flag[1]]}”", message)
    return visible(_CODE.sub(r"“\1”", message))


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
