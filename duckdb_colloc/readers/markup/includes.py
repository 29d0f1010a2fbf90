"""XInclude. An included TEI text is read as a file of its own, under the header of the file that includes it, so it
counts once however it is named. Any other included file is a part: it is put in its place, and not read by itself.

Only this module decides which files an include may reach.
"""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from ...errors import CollocError
from .. import limits
from ..inputs.archives import is_archive, unpacked
from ..inputs.decoding import decoded
from ..inputs.files import File, is_clutter
from .parsing import Element, markup_bytes, read_xml, require_within_limits, too_deep
from .tei_elements import HEADERS, id_of, name_of

_INCLUDE, _FALLBACK = (f"{{http://www.w3.org/2001/XInclude}}{name}" for name in ("include", "fallback"))
_MAY_INCLUDE = re.compile(rb"include(?<=[<:]include)\s")
_STARTS_TEXT = re.compile(rb"(?s)(?:[^<]++|<!--.*?-->|<[?!])*+<(?:\w+:)?(?:TEI|teiCorpus)[\s>]")
_POINTER = re.compile(r"([^\s()/]+)|element\(([^\s()/]*)((?:/[1-9]\d{0,8})*)\)")


class _Survey(NamedTuple):
    is_text: bool = False
    # The path that each include names, and whether it takes all of that file as XML.
    includes: tuple[tuple[str, bool], ...] = ()


def is_xml(file: File) -> bool:
    return file.extension in (".xml", ".tei")


def with_includes(files: list[File]) -> list[File]:
    """The files to read, for those that were found on disk."""

    def beside(file: File, path: str) -> File | None:
        folder = os.path.normpath(os.path.join(file.path, *[".."] * (file.name.count("/") + 1)))
        real, bounds = os.path.realpath(path), os.path.join(os.path.realpath(folder), "")
        name = os.path.relpath(path, folder).replace(os.sep, "/")
        steps = (*name.split("/"), *real.removeprefix(bounds).split(os.sep))
        is_inside = real.startswith(bounds) and not any(map(is_clutter, steps))
        return File(path, name) if is_inside and os.path.isfile(real) else None

    # A pipe can be read only once.
    layout = _Layout([file for file in files if is_xml(file) and os.path.isfile(file.path)], _survey, beside)
    if not layout.has_includes:
        return files
    return list({_key(found.path): found for file in files for found in layout.in_place_of(file)}.values())


def files_in(file: File) -> Iterator[File]:
    """The file itself or, for an archive, those to read in it. Each can be read until the next is asked for."""
    # To look through a tar file is to unpack it all, so that waits for its first XML file.
    layout = _archive_layout(file) if file.extension == ".zip" else None
    earlier: list[File] = []
    for member in unpacked(file):
        if not layout and is_archive(file) and is_xml(member):
            layout = _archive_layout(file)
            if early := next(filter(layout.is_passed_over, earlier), None):
                raise CollocError(f"{early.label} comes before the XML that includes it. Unpack the archive.")
        if not layout:
            earlier.append(member)
            yield member
        elif not layout.is_passed_over(member):
            yield layout.linked(member)


def _archive_layout(archive: File) -> "_Layout":
    """An archive is read in order, so the files that others need are held."""
    members, surveys = {}, {}
    for member in unpacked(archive):
        members[_key(member.path)] = member
        surveys[_key(member.path)] = _survey(member) if is_xml(member) else _Survey()
    needed = {path for path, survey in surveys.items() if survey.includes}
    for path, is_whole in (include for survey in surveys.values() for include in survey.includes):
        needed |= {path} if path in surveys and not (is_whole and surveys[path].is_text) else set()
    size = 0
    for member in unpacked(archive) if needed else ():
        if _key(member.path) in needed:
            content = markup_bytes(member)
            if (size := size + len(content)) > limits.MOST_HELD_STREAM_BYTES:
                limit = f"{limits.MOST_HELD_STREAM_BYTES:,} bytes"
                raise CollocError(f"{archive.label} is over the limit of {limit} for included files. Unpack it.")
            members[_key(member.path)] = _held(member, content)
    xml = [member for member in members.values() if is_xml(member)]
    return _Layout(xml, lambda file: surveys.get(_key(file.path), _Survey()), lambda _, path: members.get(path))


class _Layout:
    """Which files include which."""

    def __init__(
        self, files: Iterable[File], survey: Callable[[File], _Survey], beside: Callable[[File, str], File | None]
    ) -> None:
        self._survey, self._beside = survey, beside
        self._surveys: dict[str, _Survey] = {}
        self._parts: dict[str, dict[str, File | None]] = {}
        self._texts: dict[str, list[File]] = {}
        # For each included text, the file that includes it.
        self._corpus_of: dict[str, File] = {}
        self._headers: dict[str, tuple[bytes, bool]] = {}
        waiting = list(files)
        for file in waiting:
            if _key(file.path) not in self._parts:
                waiting += self._follow(file)
        self.has_includes = any(survey.includes for survey in self._surveys.values())
        # A file that is among its own parts is read, and refused for that.
        owned = ((key, path) for key, parts in self._parts.items() for path, part in parts.items() if part)
        self._all_parts = {path for key, path in owned if key not in self._parts.get(path, ())}

    def in_place_of(self, file: File) -> Iterator[File]:
        waiting, seen = [file], set()
        for found in waiting:
            if (key := _key(found.path)) not in seen:
                seen.add(key)
                waiting += self._texts.get(key, ())
                yield from () if self.is_passed_over(found) else [self.linked(found)]

    def is_passed_over(self, file: File) -> bool:
        """As a part of another, or as a mere list of texts."""
        key = _key(file.path)
        return key in self._all_parts or (bool(self._texts.get(key)) and not self._header(key)[1])

    def linked(self, file: File) -> File:
        above: list[str] = []
        key = _key(file.path)
        while (corpus := self._corpus_of.get(key)) and (key := _key(corpus.path)) not in above:
            above.insert(0, key)
        headers = tuple(filter(None, (self._header(key)[0] for key in above)))
        return replace(file, parts=self._parts.get(_key(file.path), {}), corpus_headers=headers)

    def _surveyed(self, file: File) -> _Survey:
        if (key := _key(file.path)) not in self._surveys:
            self._surveys[key] = self._survey(file)
        return self._surveys[key]

    def _follow(self, file: File) -> list[File]:
        """Notes its parts, and theirs. Returns its texts."""
        parts = self._parts[_key(file.path)] = {}
        texts = self._texts[_key(file.path)] = []
        holders = [file]
        for holder in holders:
            for path, is_whole in self._surveyed(holder).includes:
                if path and path not in parts and (found := self._beside(file, path)):
                    is_text = is_whole and self._surveyed(found).is_text and path != _key(file.path)
                    parts[path] = None if is_text else found
                    (texts if is_text else holders).append(found)
                    if is_text:
                        self._corpus_of.setdefault(path, replace(file, parts=parts))
        return texts

    def _header(self, key: str) -> tuple[bytes, bool]:
        """Of a file that includes texts: all but its own texts, and whether it has more to be read or refused."""
        if key not in self._headers:
            self._headers[key] = b"", True
            corpus = next((one for one in self._corpus_of.values() if _key(one.path) == key), None)
            with suppress(CollocError):
                if corpus:
                    root = read_xml(corpus)
                    missing = _Grafting(corpus).resolve(root, corpus)
                    rest = [child for child in root if name_of(child) not in (*HEADERS, "standoff")]
                    for child in rest:
                        root.remove(child)
                    self._headers[key] = etree.tostring(root), bool(rest or missing)
        return self._headers[key]


def _held(file: File, content: bytes) -> File:
    path = file.path[: len(file.path) - len(file.compression)]
    return replace(file, path=path, open_member=partial(BytesIO, content))


def _key(path: str) -> str:
    return os.path.abspath(path)


def _survey(file: File) -> _Survey:
    """A file that cannot be read is its reader's to refuse."""
    is_text = False
    with suppress(CollocError):
        # Without its NUL bytes, UTF-16 can be searched too.
        plain = (content := markup_bytes(file)).replace(b"\0", b"")
        is_text = bool(_STARTS_TEXT.match(plain))
        if _MAY_INCLUDE.search(plain):
            includes = read_xml(_held(file, content)).iter(_INCLUDE)
            return _Survey(is_text, tuple((_target(one, file), _takes_whole(one)) for one in includes))
    return _Survey(is_text)


def _takes_whole(include: Element) -> bool:
    return include.get("parse") != "text" and not include.get("xpointer")


def _target(include: Element, file: File) -> str:
    """Empty for an address, or for a place in the same file."""
    href = posixpath.join(posixpath.dirname(include.base or ""), include.get("href", ""))
    if not include.get("href") or re.match(r"[/\\]|[A-Za-z][\w+.-]*:", href) or "\0" in unquote(href):
        return ""
    return _key(os.path.join(os.path.dirname(file.path), unquote(href)))


def whole_tree(file: File, encoding: str | None) -> Element:
    """With its parts in their places."""
    root = read_xml(file, encoding)
    if missing := _Grafting(file, encoding).resolve(root, file):
        raise CollocError(
            f"{file.label} includes {missing[0][:200]!r}, which is not in the folder or archive that was named. Put it "
            "there, name a folder that has both, or give --skip-bad-files."
        )
    return root


class _Grafting:
    def __init__(self, file: File, encoding: str | None = None) -> None:
        self._file, self._encoding = file, encoding
        self._size = self._tags = 0

    def resolve(self, root: Element, file: File, depth: int = 0) -> list[str]:
        """Returns what could not be included. `root` is all or some of `file`."""
        missing: list[str] = []
        if not (includes := list(root.iter(_INCLUDE))):
            return missing
        if depth >= limits.DEEPEST_INCLUDE:
            limit = f"{limits.DEEPEST_INCLUDE} includes within each other"
            raise CollocError(f"{self._file.label} is over the limit of {limit}. Does a file include itself?")
        for include in includes:
            # One in a fallback that was not needed is gone.
            if root in include.iterancestors():
                missing += self._fill(include, file, depth)
        etree.strip_tags(root, _INCLUDE, _FALLBACK)
        if root.xpath(f"boolean({'/*' * (limits.DEEPEST_XML + 1)})"):
            raise too_deep(self._file)
        return missing

    def _fill(self, include: Element, file: File, depth: int) -> list[str]:
        """The element is left around its content."""
        path, parts, fallback = _target(include, file), self._file.parts, include.find(_FALLBACK)
        if path not in parts:
            include.text, include[:] = None, [] if fallback is None else [fallback]
            return [include.get("href", "")] * (fallback is None)
        include.text, include[:] = None, []
        if not (part := parts[path]):
            return []
        content = markup_bytes(part)
        # A file costs more to open than its tags do.
        self._size, self._tags = self._size + len(content), self._tags + content.count(b"<") + 100
        require_within_limits(self._file, self._size, self._tags)
        if include.get("parse") == "text":
            text = "".join(decoded([content], part, include.get("encoding")))
            include.text = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)
            return []
        found = _pointed_at(read_xml(part, self._encoding), include.get("xpointer", "element(/1)"))
        if found is None:
            return [f"{include.get('href')}#{include.get('xpointer')}"]
        found.tail = None
        outer = etree.Element("part")
        outer.append(found)
        missing = self.resolve(outer, part, depth + 1)
        include.text, include[:] = outer.text, list(outer)
        return missing


def _pointed_at(root: Element, pointer: str) -> Element | None:
    """By an id, or as in element(ID/2/1)."""
    if not (found := _POINTER.fullmatch(pointer.strip())):
        return None
    name, steps = found[1] or found[2], [int(step) for step in (found[3] or "").split("/")[1:]]
    element = next((one for one in root.iter("*") if id_of(one) == name), None) if name else root
    for step in steps if name else steps[1:]:
        element = element[step - 1] if element is not None and step <= len(element) else None
    return element
