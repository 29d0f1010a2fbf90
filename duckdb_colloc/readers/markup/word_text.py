"""The text of a Word file's parts, as it reads with all changes accepted."""

from .flow import Flow
from .parsing import Element, local_name, one_line
from .symbols import as_drawn, symbol
from .word_styles import Settings, WordStyles, attributes

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted, moved away, a reading aid, and settings.
_UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr"}
_BOXES = {"txbxContent", "txBody"}
# A picture in the line, and the parts of an equation.
_STAND_APART = {"inline", "object", "oMath", "num", "den", "e", "sub", "sup", "deg", "lim", "fName"}
_NOTE_MARKS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}


class WordText:
    def __init__(self, styles: WordStyles) -> None:
        self.flow = Flow()
        self._styles = styles
        self._boxes: list[Element] = []
        # For each field that is open, whether its code is still being read, which comes before its result.
        self._fields: list[bool] = []
        self._unseen_notes: set[tuple[str, str | None]] = set()

    def read_part(self, root: Element) -> None:
        """Text boxes come last, so that they do not interrupt a sentence."""
        self._boxes = [root]
        for story in self._boxes:
            self._read_inside(story, {}, None)
            self.flow.end_block()

    def _read_inside(self, element: Element, paragraph: Settings, table_style: str | None) -> None:
        for child in element:
            name = local_name(str(child.tag))
            if name == "r":
                self._read_run(child, paragraph, table_style)
            elif name == "p":
                self._read_paragraph(child, table_style)
            elif name in _UNREAD or self._is_gone(child, name):
                self._pass_over(child)
            elif name in _BOXES:
                self._boxes.append(child)
            elif name == "AlternateContent":
                self._read_inside(_chosen(child), paragraph, table_style)
            elif name in _NOTE_MARKS.values():
                self._read_span("note", child, {}, None)
            elif name == "tbl":
                self._read_inside(child, paragraph, attributes(child.find("{*}tblPr/{*}tblStyle")).get("val"))
            else:
                edge = " " * (name in _STAND_APART or (name == "shape" and "absolute" not in child.get("style", "")))
                self.flow.add(edge)
                self._read_inside(child, paragraph, table_style)
                self.flow.end_block() if name == "tc" else self.flow.add(edge)

    def _read_paragraph(self, element: Element, table_style: str | None) -> None:
        paragraph = self._styles.paragraph(element)
        self._read_span("head" if self._styles.is_heading(paragraph) else None, element, paragraph, table_style)
        # A field that is never closed must not take the rest of the file with it.
        self._fields = [False] * len(self._fields)
        is_drop_cap = paragraph.get("framePr", {}).get("dropCap", "none") != "none"
        has_lost_mark = any(
            element.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom")
        )
        if not is_drop_cap and not has_lost_mark:
            self.flow.end_block()

    def _read_span(self, kind: str | None, element: Element, paragraph: Settings, table_style: str | None) -> None:
        with self.flow.span(kind):
            self._read_inside(element, paragraph, table_style)

    def _read_run(self, run: Element, paragraph: Settings, table_style: str | None) -> None:
        # In an equation, a run has two elements of that name.
        look = self._styles.run([None, *run.iterfind("{*}rPr")][-1], paragraph, table_style)
        for child in (inner for outer in run for inner in _alternative(outer)):
            name = local_name(str(child.tag))
            if name == "fldChar":
                self._follow_field(attributes(child).get("fldCharType"))
            elif look.is_hidden or any(self._fields):
                self._pass_over(child)
            elif name == "t":
                self.flow.add(as_drawn(one_line(child.text), look.font), look.is_raised)
            elif name in ("sym", "symEx"):
                given = attributes(child)
                self.flow.add(symbol(given.get("char", ""), given.get("font", look.font)), look.is_raised)
            elif name in _CHARACTERS:
                self.flow.add(_CHARACTERS[name])
            elif name in _NOTE_MARKS:
                self.flow.keep_apart()
            elif name in _BOXES:
                self._boxes.append(child)
            elif name != "rPr":
                self.flow.add(" " * (name == "object"))
                self._read_inside(child, paragraph, table_style)

    def _follow_field(self, step: str | None) -> None:
        if step == "begin":
            self._fields.append(True)
        else:
            self._fields[-1:] = [False] if step == "separate" else []

    def _pass_over(self, element: Element) -> None:
        """A note goes with its mark."""
        for mark in element.iter(*(f"{{*}}{name}" for name in (*_NOTE_MARKS, "fldChar"))):
            if kind := _NOTE_MARKS.get(local_name(str(mark.tag))):
                self._unseen_notes.add((kind, attributes(mark).get("id")))
            else:
                self._follow_field(attributes(mark).get("fldCharType"))

    def _is_gone(self, element: Element, name: str) -> bool:
        if name in _NOTE_MARKS.values():
            given = attributes(element)
            return given.get("type", "normal") != "normal" or (name, given.get("id")) in self._unseen_notes
        return name == "tr" and element.find("{*}trPr/{*}del") is not None


def _chosen(alternatives: Element) -> Element:
    """Each child has the same content, for another generation of programs."""
    return next((child for child in alternatives if len(child)), alternatives)


def _alternative(element: Element) -> list[Element]:
    return list(_chosen(element)) if str(element.tag).endswith("}AlternateContent") else [element]
