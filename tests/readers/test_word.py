"""Word files give the words on the page. LibreOffice 7.4 shows those of SHOWN; the others follow ECMA-376."""

import pytest
from bare_reading import Read, zipped

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:w16se="http://schemas.microsoft.com/office/word/2015/wordml/symex"'
)
HIDDEN, SEEN, RAISED = "<w:vanish/>", '<w:vanish w:val="0"/>', '<w:vertAlign w:val="superscript"/>'


def style(kind, name, run="", base=None, paragraph="", default=0):
    based = f'<w:basedOn w:val="{base}"/>' if base else ""
    return (
        f'<w:style w:type="{kind}" w:default="{default}" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/>'
        f"{based}<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
    )


STYLES = "".join(
    [
        style("character", "Secret", HIDDEN),
        style("character", "Heir", base="Secret"),
        style("character", "Told", SEEN, base="Secret"),
        style("character", "Up", RAISED),
        style("character", "Mark", base="Up"),
        style("character", "Greek", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'),
        style("character", "Loop", base="Loop"),
        style("paragraph", "Aside", HIDDEN),
        style("paragraph", "Remark", base="Aside"),
        style("paragraph", "Initial", paragraph='<w:framePr w:dropCap="margin" w:lines="3"/>'),
        style("paragraph", "heading 1"),
        style("paragraph", "Chapter", base="heading1"),
        style("table", "Key", HIDDEN),
    ]
)


def word_file(body, styles=STYLES, notes=""):
    def links(**targets):
        listed = (f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(listed)}</Relationships>'

    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.'
            'document.main+xml"/></Types>',
            "_rels/.rels": links(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": links(styles="styles2.xml", footnotes="/word/notes.xml"),
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/styles2.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
            "word/notes.xml": f"<w:footnotes {NAMESPACES}>{notes}</w:footnotes>",
        }
    )


def r(content, settings="", style=None):
    content = content if content.startswith("<") else f'<w:t xml:space="preserve">{content}</w:t>'
    named = f'<w:rStyle w:val="{style}"/>' if style else ""
    return f"<w:r><w:rPr>{named}{settings}</w:rPr>{content}</w:r>"


def p(*runs, settings="", style=None):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{settings}</w:pPr>{''.join(run if run[0] == '<' else r(run) for run in runs)}</w:p>"


def sym(font, code):
    return r(f'<w:sym w:font="{font}" w:char="{code}"/>')


def field(code, result):
    begin, separate, end = (r(f'<w:fldChar w:fldCharType="{step}"/>') for step in ("begin", "separate", "end"))
    return f"{begin}{code}{separate}{r(result)}{end}"


def table(*cells, settings=""):
    return (
        f"<w:tbl><w:tblPr>{settings}</w:tblPr><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"
    )


def defaults(settings):
    return f"<w:docDefaults><w:rPrDefault><w:rPr>{settings}</w:rPr></w:rPrDefault></w:docDefaults>"


INNER_FIELD = field(r("<w:instrText>REF a</w:instrText>"), "no")
EMOJI = '<mc:Choice Requires="w16se"><w16se:symEx w16se:font="Segoe UI Emoji" w16se:char="1F60A"/></mc:Choice>'
SHOWN = [
    (p(sym("Symbol", "F062"), "-carotene 5 ", sym("Symbol", "006D"), "g"), STYLES, "β-carotene 5 μg"),
    (p("caf", sym("Times New Roman", "00E9")), STYLES, "café"),
    (p(r("a", '<w:rFonts w:ascii="Symbol"/>'), "-helix ", r("\uf067", style="Greek"), "-ray"), STYLES, "α-helix γ-ray"),
    (
        p("so ", r(f"<mc:AlternateContent>{EMOJI}<mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent>")),
        "",
        "so 😊",
    ),
    (p("O", settings='<w:framePr w:dropCap="drop" w:lines="3"/>') + p("nce upon"), STYLES, "Once upon"),
    (p("one", settings='<w:framePr w:dropCap="none" w:w="900"/>') + p("two"), STYLES, "one|two"),
    (p("one ", r("no", style="Secret"), r("no", style="Heir"), r("two", style="Told")), STYLES, "one two"),
    (p("no", r("one", SEEN), style="Remark") + p(r("two", SEEN, "Secret")), STYLES, "one|two"),
    (
        p("no") + p("one", style="Plain"),
        style("paragraph", "Normal", HIDDEN, default=1) + style("paragraph", "Plain"),
        "one",
    ),
    (p("war", r("1", style="Mark"), '<w:proofErr w:type="gramEnd"/>', r("2", RAISED), "and"), STYLES, "war 12 and"),
    (p("A", r("4", '<w:vertAlign w:val="baseline"/>', "Up"), " 1", r("st", style="Up")), STYLES, "A4 1st"),
    (p("war", r("12", '<w:position w:val="6"/>'), " 19", r("84", '<w:position w:val="1"/>')), STYLES, "war 12 1984"),
    (p(r("one", f'<w:rPrChange w:id="1" w:author="a"><w:rPr>{HIDDEN}</w:rPr></w:rPrChange>', "Loop")), STYLES, "one"),
    (table(p("one", settings='<w:rPr><w:del w:id="1" w:author="a"/></w:rPr>'), p("two")), STYLES, "one|two"),
    (table(p("no"), settings='<w:tblStyle w:val="Key"/>') + p("one"), STYLES, "one"),
]
SPECIFIED = [
    (p("I", style="Initial") + p(" was"), STYLES, "I was"),
    (p("no", r("one", SEEN)), defaults(HIDDEN), "one"),
    (p("one", sym("Wingdings", "F0E0"), "two", r("J", '<w:rFonts w:ascii="Wingdings"/>')), STYLES, "one two"),
    (p("no", r("one", style="Secret"), style="Aside"), STYLES, "one"),
    (p(field(r("<w:instrText>IF </w:instrText>") + INNER_FIELD, "one"), " two"), STYLES, "one two"),
    (
        p("one", r("<w:drawing><wp:inline/></w:drawing>"), "t", r("<w:drawing><wp:anchor/></w:drawing>"), "wo"),
        "",
        "one two",
    ),
    (
        p(
            "is",
            "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>",
        ),
        "",
        "is 1 2",
    ),
]


@pytest.mark.parametrize(("body", "styles", "shown"), SHOWN + SPECIFIED, ids=range(len(SHOWN + SPECIFIED)))
def test_a_file_gives_the_words_on_its_pages(write, body, styles, shown):
    assert Read(write("a.docx", word_file(body, styles))).sentences == shown.split("|")


def test_a_note_goes_with_its_mark(write):
    def mark(number, settings=""):
        return r(f'<w:footnoteReference w:id="{number}"/>', settings)

    body = p("one", mark(1), "two", mark(2, HIDDEN), f"<w:del>{mark(3)}</w:del>")
    notes = f'<w:footnote w:type="continuationNotice" w:id="0">{p("Continued")}</w:footnote>'
    notes += "".join(f'<w:footnote w:id="{number}">{p(f"Note {number}")}</w:footnote>' for number in (1, 2, 3))
    assert Read(write("a.docx", word_file(body, notes=notes))).sentences == ["one two", "Note 1"]


def test_the_symbol_font_is_read_as_reportlab_writes_it():
    import unicodedata

    from reportlab.pdfbase.rl_codecs import RL_Codecs

    from duckdb_colloc.readers.markup.symbols import symbol

    RL_Codecs.register()
    for code in (*range(0x21, 0x7F), *range(0xA0, 0xE1), 0xE5, 0xF2):
        # Adobe's own table has the sign for an increment where Greek words need a letter.
        expected = unicodedata.normalize("NFKC", bytes([code]).decode("symbol").replace("∆", "Δ"))
        if expected.isprintable():
            assert unicodedata.normalize("NFKC", symbol(f"F0{code:02X}", "Symbol")) == expected


def test_headings_and_notes_are_spans(write):
    body = p("One", style="Chapter") + p("Text") + p("Two", settings='<w:outlineLvl w:val="2"/>')
    found = Read(write("a.docx", word_file(body, notes=f'<w:footnote w:id="1">{p("See")}</w:footnote>')))
    assert found.spans == [("head", "One", {}), ("head", "Two", {}), ("note", "See", {})]
