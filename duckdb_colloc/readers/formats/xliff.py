"""XLIFF 1 and 2, the files of a translation job. Each language is a document. Suggested matches are left out."""

from collections.abc import Iterator

from ..aligned.markup import attribute, children, elements, language_tag, name_of, segment_text
from ..aligned.units import Unit, read_units
from ..inputs.files import File
from ..items import Content, Item, Options, Registry
from ..markup.parsing import Element

_UNTRANSLATED = ("new", "needs-translation", "initial")


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    found = elements(file, options.encoding, "xliff", {"trans-unit", "unit"})
    units = (unit for element in found for unit in _units(element))
    return read_units(units, file.name, file.label, Content.RUNNING_TEXT, options, documents)


def _units(unit: Element) -> Iterator[Unit]:
    around = list(unit.iterancestors())
    if next(filter(None, (attribute(one, "translate") for one in (unit, *around))), "") == "no":
        return
    for segment in children(unit, "segment") if name_of(unit) == "unit" else [unit]:
        source, target, cut = (next(iter(children(segment, name)), None) for name in ("source", "target", "seg-source"))
        own = _language(around, source, "source-language", "srclang") or "#source"
        other = _language(around, target, "target-language", "trglang") or "#target"
        is_open = (attribute(target, "state") or attribute(segment, "state")) in _UNTRANSLATED
        sources, targets = _sentences(cut), _sentences(target)
        pairs = [(sources[mid], targets.get(mid)) for mid in sources] if targets else []
        whole: list[tuple[Element | None, Element | None]] = [(source, target)]
        for pair in pairs or whole:
            text, translation = ("" if side is None else segment_text(side) for side in pair)
            # Tools fill a target that is still to be translated with a copy of its source.
            texts = {own: text, other + "#" * (own == other): "" if is_open and translation == text else translation}
            yield Unit(texts, {"id": attribute(unit, "id")})


def _language(around: list[Element], side: Element | None, *names: str) -> str:
    stated = [*(attribute(one, *names) for one in around), attribute(side, "lang")]
    return language_tag(next(filter(None, stated), ""))


def _sentences(side: Element | None) -> dict[str, Element]:
    """Those that XLIFF 1 marks in a unit, by their ids."""
    marks = () if side is None else side.iterdescendants()
    return {attribute(mark, "mid"): mark for mark in marks if attribute(mark, "mtype") == "seg"}
