"""What a header says about its text: TEI's, the BNC's, or a flat list of fields."""

import re
from collections.abc import Iterator

from ..tokens.elements import RESERVED_NAMES
from .parsing import Element, as_field, local_name
from .tei import field_text
from .tei_elements import DOCUMENTS, HEADERS, name_of

# For each column, where a header may have it, best first.
_FIELDS = {
    "title": ("titleStmt//title", "title"),
    "author": ("titleStmt//author", "sourceDesc//author", "author"),
    "language": ("language",),
    "genre": ("classCode", "keywords//term"),
}
# When the text was made, best first. The rest of a TEI header dates the file, and its edits.
_DATES = (
    *("creation//date", "creation", "correspAction[@type='sent']//date", "origDate", "origin//date"),
    *("sourceDesc//*[@type='firstEdition']//date", "recording//date", "recording[@date]", "setting//date"),
)
# DraCor's names for the first days of a play.
_FIRSTS = {"written", "premiere", "print"}
# Within the description of a source, these date a copy of it, or a person.
_NOT_OF_THE_WORK = re.compile(
    "digital.*|electronic.*|online|access.*|download.*|retriev.*|availability|acquisition|provenance|additional"
    "|author|editor|person|persname|respstmt"
).fullmatch
_WIKIDATA_ID = re.compile(r"Q\d+").fullmatch
_DATE_ATTRIBUTES = ("when", "when-iso", "value", "date", "from", "notBefore", "from-iso", "notAfter", "to")
_YEAR = re.compile(r"^-?\d{1,4}(?=-\d\d-|$)|(?<!\d)\d{4}(?!\d)")
# As in [1850], c. 1850 and 1844-45.
_ROUGH_YEAR = re.compile(r"(?i)[\[( ]*(?:c(?:a|irca)?\.? ?)?(\d{4})(?: ?[-–/] ?\d{1,4})?[\])?., ]*")


def attributes_of(element: Element) -> dict[str, str]:
    return {local_name(key): as_field(value) for key, value in element.items() if "XMLSchema-instance" not in key}


def value_of(field: Element) -> str:
    """On anything but a date, `when` says when the fact held, and is not the fact."""
    name = name_of(field)
    if name in ("birth", "death", "floruit", "date"):
        dates = filter(None, map(_date_in, [field, *field.iterfind(".//{*}date")]))
        return next(dates, "") or ("" if field.find(".//{*}placeName") is not None else field_text(field))
    if name == "author" and len(names := field.findall("{*}persName")) > 1:
        # One person, in several languages.
        field = names[0]
    return as_field(field.get("value") or field.get("ident", "")) or field_text(field) or as_field(field.get("key", ""))


def metadata_of(document: Element) -> dict[str, str]:
    metadata = attributes_of(document)
    bodies = [child for child in document if name_of(child) in (*DOCUMENTS, "wtext", "stext")]
    if len(bodies) == 1:
        metadata = attributes_of(bodies[0]) | metadata
    for header in (child for child in document if name_of(child) in HEADERS):
        if name_of(header) != "teiheader":
            metadata |= attributes_of(header) | {name_of(field): value_of(field) for field in header if not len(field)}
        for column, paths in _FIELDS.items():
            values = (value for value in map(value_of, _found(header, *paths)) if value and not _WIKIDATA_ID(value))
            if value := next(values, None):
                metadata[column] = value
        if date := next(filter(None, _dates(header, document)), None):
            metadata["date"] = date
    return {f"meta_{key}" if key in RESERVED_NAMES else key: value for key, value in metadata.items()}


def _found(element: Element, *paths: str) -> Iterator[Element]:
    for path in paths:
        yield from element.iterfind("." + "".join(f"//{{*}}{step}" for step in path.split("//")))


def _dates(header: Element, document: Element) -> Iterator[str]:
    """Best first."""
    sources = list(_found(header, "sourceDesc//date"))
    events = [*document.iterfind("{*}standOff//{*}event"), *_found(header, "sourceDesc//event"), *sources]
    years = (_YEAR.search(_date_in(event)) for event in events if event.get("type") in _FIRSTS)
    yield str(min((int(year[0]) for year in years if year), default=""))
    yield from map(_date_in, _found(header, *_DATES))
    editions = (_date_in(date) for date in sources if _is_of_the_work(date))
    yield min(filter(None, editions), key=lambda date: int(year[0]) if (year := _YEAR.search(date)) else 0, default="")
    yield from map(_date_in, document.iterfind("{*}text/{*}front//{*}docDate"))
    if name_of(header) != "teiheader":
        yield from map(value_of, _found(header, "date"))


def _is_of_the_work(date: Element) -> bool:
    """A digital source may cite the print that it was made from."""
    for element in (date, *date.iterancestors()):
        if _NOT_OF_THE_WORK(name_of(element)) or _NOT_OF_THE_WORK(element.get("type", "").lower()):
            return False
        if name_of(element) in ("bibl", "biblstruct", "biblfull", "sourcedesc"):
            break
    return True


def _date_in(element: Element) -> str:
    if given := as_field(next(filter(None, map(element.get, _DATE_ATTRIBUTES)), "")):
        # A year has four digits in XML, and the BNC has 0000 for one that it does not know.
        return str(int(given) or "") if re.fullmatch(r"-?\d{4}", given) else given
    text = field_text(element) if name_of(element).endswith("date") or not len(element) else ""
    return year[1] if (year := _ROUGH_YEAR.fullmatch(text)) else text if re.search(r"\d", text) else ""
