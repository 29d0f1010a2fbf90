"""Who speaks in TEI's <u> and <sp>, and what the header says about them."""

from ..items import TURN, Open
from .parsing import Element
from .tei import field_text
from .tei_elements import id_of, name_of
from .tei_header import attributes_of, value_of

_TURNS = {"u", "sp"}
# In other schemes, these are turns if they name a speaker.
_OTHER_TURNS = {"speech", "turn", "utterance"}
_PEOPLE = ("{*}person", "{*}personGrp", "{*}role", "{*}castItem", "{*}speaker")
_FACT_NAMES = {"persname": "name", "roledesc": "role"}
_PROSE = {"p", "ab", "note", "bibl", "figure", "listevent", "event"}


class Speakers:
    def __init__(self, *roots: Element) -> None:
        """The header of a collection describes people for all its texts."""
        self._people = {id_of(person): person for root in roots for person in root.iter(*_PEOPLE)}
        self._facts: dict[str, dict[str, str]] = {}

    def enter(self, document: Element) -> None:
        """Texts may use the same ids for different people."""
        self._people |= {id_of(person): person for person in document.iter(*_PEOPLE)}
        self._facts.clear()

    def turn_of(self, element: Element) -> Open | None:
        name = name_of(element)
        if name not in _TURNS and name not in _OTHER_TURNS:
            return None
        own, parent = attributes_of(element), element.getparent()
        # The standard for transcribed speech puts `who` on an element around the <u>.
        around = parent.get("who", "") if parent is not None and name_of(parent) == "annotationblock" else ""
        who = own.pop("who", "") or own.pop("speaker", "") or around
        ids = [pointer.rpartition("#")[2] for pointer in who.split()]
        labels = (field_text(child).strip(".:[] ") for child in element if name_of(child) == "speaker")
        speaker = " ".join(ids or labels)
        if not speaker and name not in _TURNS:
            return None
        first, *others = map(self._facts_about, ids or [""])
        shared = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
        return Open(TURN, {"speaker": speaker, **shared, **own})

    def _facts_about(self, person_id: str) -> dict[str, str]:
        if person_id not in self._facts:
            person = self._people.get(person_id) if person_id else None
            self._facts[person_id] = {} if person is None else _facts(person)
        return self._facts[person_id]


def _facts(person: Element) -> dict[str, str]:
    """Of a fact that is given twice, the coded form in an attribute is taken, or else the first."""
    facts = {key.lower(): value for key, value in attributes_of(person).items() if key != "id"}
    if name_of(person) == "role":
        facts["name"] = field_text(person)
    else:
        for field in person:
            name = "name" if (name_of(person), name_of(field)) == ("castitem", "role") else name_of(field)
            if name not in _PROSE:
                facts.setdefault(_FACT_NAMES.get(name, name), value_of(field))
    return {f"speaker_{key}": value for key, value in facts.items()}
