"""TMX, in which translation memories are exchanged. Each language is a document."""

from collections.abc import Iterator

from ...output.terminal import counted, hint
from ..aligned.markup import attribute, children, elements, language_tag, segment_text
from ..aligned.units import Unit, read_units
from ..inputs.files import File
from ..items import Content, Item, Options, Registry, bad_line


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_units(_units(file, options.encoding), file.name, file.label, Content.RUNNING_TEXT, options, documents)


def _units(file: File, encoding: str | None) -> Iterator[Unit]:
    alternatives = 0
    for unit in elements(file, encoding, "tmx", {"tu"}):
        texts: dict[str, str] = {}
        for variant in children(unit, "tuv"):
            language, segments = language_tag(attribute(variant, "lang")), children(variant, "seg")
            if not (language and segments):
                raise bad_line(file.label, variant.sourceline or 1, "a <tuv> needs an xml:lang and a <seg>. Mend it.")
            alternatives += language in texts
            texts.setdefault(language, " ".join(map(segment_text, segments)))
        properties = {attribute(one, "type").removeprefix("x-"): one.text or "" for one in children(unit, "prop")}
        properties["id"] = attribute(unit, "tuid")
        yield Unit(texts, {name: value.strip() for name, value in properties.items() if name and value})
    if alternatives:
        hint(f"{file.label}: left out {counted(alternatives, 'second translation')} into a unit's same language.")
