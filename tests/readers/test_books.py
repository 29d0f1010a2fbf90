"""EPUB, OpenDocument, and what print leaves in plain text and PDF."""

import pytest
from bare_reading import Read, as_pdf, zipped

from duckdb_colloc import CollocError


def page(body):
    names = 'xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"'
    return f"<html {names}><head><title/></head><body>{body}</body></html>"


EPUB = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0">
    <rootfiles>
    <rootfile full-path="in/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>""",
    "in/book.opf": """<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
    <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Tea &amp; Cake</dc:title><dc:creator>Jo</dc:creator>
    <dc:language>en</dc:language><dc:date>2020</dc:date></metadata><manifest>
    <item id="a" href="a.html" media-type="application/xhtml+xml"/>
    <item id="z" href="z%20z.xhtml" media-type="application/xhtml+xml"/>
    <item id="nav" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/></manifest>
    <spine><itemref idref="nav"/><itemref idref="z"/><itemref idref="a"/></spine></package>""",
    "in/a.html": page('<p>and <span epub:type="pagebreak">12</span>caf&eacute; last</p>'),
    "in/nav.xhtml": page('<nav epub:type="toc"><ol><li><a href="a.html">One</a></li></ol></nav>'),
    "in/z z.xhtml": page("<h1>One</h1>comes first"),
}


def test_an_epub_is_read_in_the_order_of_its_spine(write):
    found = Read(write("a.epub", zipped(EPUB)))
    assert (found.texts, found.spans) == (["One\n\ncomes first\n\nand café last"], [("head", "One", {})])
    facts = {"title": "Tea & Cake", "author": "Jo", "language": "en", "published": "2020"}
    assert found.documents == [{"name": "a.epub", **facts}]


def odt(body, manifest=""):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{own}:1.0"'
        for name, own in {"draw": "drawing", **{name: name for name in ("office", "text", "style", "table")}}.items()
    )
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {setting}/></style:style>'
        for name, setting in (("up", 'style:text-position="super 58%"'), ("gone", 'text:display="none"'))
    )
    content = f"""<office:document-content {names}><office:automatic-styles>{styles}</office:automatic-styles>
    <office:body><office:text>{body}</office:text></office:body></office:document-content>"""
    return zipped({"content.xml": content, "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>"})


def test_an_odt_file_gives_its_body_and_then_its_notes(write):
    body = """<text:tracked-changes><text:deletion><text:p>no</text:p></text:deletion></text:tracked-changes>
    <text:h>Tea</text:h><text:p>St<text:span>rong</text:span><text:s/>tea<text:note><text:note-citation>1</text:note-citation>
    <text:note-body><text:p>Hot.</text:p></text:note-body></text:note>, so<text:span
    text:style-name="up">2</text:span><office:annotation>
    <text:p>no</text:p></office:annotation><text:tab/>go<text:span text:style-name="gone">no</text:span></text:p>
    <table:table><table:table-cell><text:p>a</text:p></table:table-cell><table:table-cell><text:p>b</text:p></table:table-cell>
    </table:table>"""
    found = Read(write("a.odt", odt(body)))
    assert found.texts == ["Tea\n\nStrong tea, so 2 go\n\na\n\nb\n\nHot."]
    assert found.spans == [("head", "Tea", {}), ("note", "Hot .", {})]


def test_an_odt_file_may_be_a_transcript(write):
    found = Read(write("a.odt", odt("<text:p>Ann: so</text:p><text:p>Bo: no</text:p>" * 2)))
    assert [own["speaker"] for _, _, own in found.spans] == ["Ann", "Bo"] * 2


LOCK = '<encryption><CipherReference URI="in/a.html"/></encryption>'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.epub", zipped(EPUB | {"META-INF/encryption.xml": LOCK}), "is encrypted"),
        ("a.epub", zipped({name: part for name, part in EPUB.items() if name != "in/a.html"}), "cannot be read"),
        ("a.epub", zipped({"mimetype": "application/epub+zip"}), "cannot be read"),
        ("a.epub", b"PK", "cannot be read"),
        ("a.odt", odt("", "<encryption-data/>"), "is encrypted"),
        ("a.odt", zipped(EPUB), "cannot be read"),
    ],
    ids=range(6),
)
def test_a_locked_or_damaged_book_is_refused(write, name, content, message):
    with pytest.raises(CollocError, match=f"{name} {message}"):
        Read(write(name, content))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Govern- \r\n  ment fell. “The government.”", "Government fell. “The government.”"),
        ("a well-\nknown, well-known Über-\nmut, übermut", "a well-known, well-known Übermut, übermut"),
        ("pre-\nand post-war, so--\nme some, in-\n\nto into", "pre- and post-war, so-- me some, in-\n\nto into"),
    ],
)
def test_a_broken_word_is_joined_where_the_file_has_it_whole(write, text, expected):
    assert Read(write("a.txt", text)).texts == [expected]


def test_so_it_is_in_each_stretch_of_a_long_file(write, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.readers.markup.hyphens._STRETCH", 100)
    monkeypatch.setattr("duckdb_colloc.readers.inputs.decoding._READ_BYTES", 7)
    assert Read(write("a.txt", "Tea-\npot teapot. " * 50)).sentences == ["Teapot teapot ."] * 50


def test_running_heads_go_with_no_option_and_a_line_that_recurs_by_chance_stays(write):
    bodies = ["Yes." if page % 5 == 0 else f"Line {chr(97 + page)}." for page in range(15)]
    path = write("a.pdf", as_pdf(*(f"The Gazette\n{body}" for body in bodies)))
    assert Read(path).texts == [" ".join(bodies)]
    assert Read(path, main_text=False).column("word").count("Gazette") == 15
