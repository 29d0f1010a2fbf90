"""Knows other formats by their first characters. Plain text is the default, and would count their markup as words."""

import re

from ...errors import CollocError
from ..items import Options

_TAG_LINE = r"<[^\n]*>[ \t]*+\n"
_VERTICAL = (
    # Rows of a word and its annotations, or a sentence of bare words.
    rf"(?:(?:{_TAG_LINE}|\n){{0,99}}+[^\s<]\S*+(?:\t[^\s\d]\S*+)(?:\t\S*+)*+(?:\n|\Z)){{3}}"
    r"|(?:\S++\t[A-Z$.,:][^\sa-z]*+(?:\t\S++)*+(?:\n|\Z)){2}"
    rf"|(?:{_TAG_LINE}|\n){{0,99}}?<s(?: [^\n]*)?>\n(?:(?:{_TAG_LINE})*+[^\s<]\S*+(?:\t[^\n]*)?\n){{2}}"
)
_OPENINGS = {
    "tagged": r"(?:(?!\w+://)\S{1,99}/[^\s/]{1,20}(?: +|\s*\Z)){4}"
    r"|(?:<s>\s*|\^ )?(?:\S{1,99}_(?:-?[A-Z][A-Z\d$+*-]{0,8}|[^\w\s]{1,2})(?:\s+|\Z)){4}"
    r"|(?:\*x\*.*\s*)*+(?:={5,}\s*)?\[ \S+/[A-Z$]+ |(?:\*x\*.*\s*)*+={5,}\s+\S+/[A-Z`]+\s",
    "conllu": r"# global\.columns|(?:#.*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]*){9}\n",
    "jsonl": r'\{".*\}\n',
    "tsv": r'(?i)(?:[^\t\n]{0,40}\t){1,99}?"?text"?[\t\n]|"?text"?\t|(?=.*"text")(?:"[^"\s]+" )+"[^"\s]+"\n',
    "counts": r"#Word Types: \d|(?:[^\t\n]{1,99}\t\d+(?:\n|\Z)){3}|1\t\d+\t\S+\t?\n2\t\d+\t",
    "vertical": _VERTICAL,
    "html": r"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])",
    "xml": r"<\?xml\s|<(?:TEI|teiCorpus|bncDoc)\b",
    "srt": r"\d+ *\n\d+:\d+:\d+[,.]\d+ *--> ",
    "vtt": r"WEBVTT\b",
    "chat": r"@(?:UTF8|Begin)[ \t]*\n",
}
_CAPITAL_TAG = re.compile(r"(?<!\S)\S{1,99}[/_](?:-?[A-Z][A-Z\d$+*|-]{0,11}|[^\w\s/]{1,2})(?!\S)")
_SMALL_TAG = re.compile(r"(?<!\S)[^\s/]{1,99}/[a-z][a-z$+*-]{0,11}(?!\S)")
_TAGGED_MARK = re.compile(r"(?<!\S)[.,!?。，][/_](?:[.,]|[A-Za-z$]{1,5}\.?)(?!\S)")


def refuse_lookalikes(opening: str, origin: str, taken_for: str, options: Options) -> None:
    """Of XML, only a vertical file is asked, since many are named .xml."""
    start = opening.lstrip()[:20_000]
    found = next((name for name, pattern in _OPENINGS.items() if re.match(pattern, start)), None)
    found = found or ("tagged" if _is_mostly_tagged(start) else None)
    if options.columns and start[:1] == "<":
        found = "vertical"
    if found and taken_for == "text" or found == "vertical":
        columns = " with --columns, such as word,pos,lemma" if found == "vertical" and not options.columns else ""
        remedy = f"Give --format {found}{columns}, or --format {taken_for} if it is not."
        raise CollocError(f"{origin} looks like {found}. {remedy}")


def _is_mostly_tagged(start: str) -> bool:
    """Whatever its first line is. Paths and names in code look like tagged words too, but not like tagged commas."""
    marks = start.count("/") + start.count("_")
    if marks < 2 or 2 * marks <= (tokens := len(start.split())):
        return False
    tagged = len(_CAPITAL_TAG.findall(start))
    if _TAGGED_MARK.search(start):
        return 2 * (tagged + len(_SMALL_TAG.findall(start))) > tokens
    return 2 * tagged > tokens and tagged >= 4
