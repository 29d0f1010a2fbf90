import datetime
import gzip
import sys
import tarfile
from html import escape

import pytest
from bare_reading import Read, as_docx, as_flowing_pdf, as_pdf, as_xlsx, parts_of, tarred, zipped
from helpers import data_file, rows

from duckdb_colloc import CollocError
from duckdb_colloc.readers import limits

PARAGRAPHS = ["A Heading", "It was a difficult decision, wasn’t it? Café & tea cost < 5 pounds. " * 4, "The end"]
SENTENCES = ["It was a difficult decision , wasn't it ?", "Café & tea cost < 5 pounds ."]


def saved_every_way(paragraphs):
    marked = "".join(f"<p>{escape(text[:3])}<i>{escape(text[3:])}</i></p>" for text in paragraphs)
    files = {
        "a.txt": "\n\n".join(paragraphs),
        "a.html": f"<!DOCTYPE html><title>Unread</title>{marked}",
        "a.xml": f"<TEI><teiHeader><title>Unread</title></teiHeader><text>{marked}</text></TEI>",
        "a.docx": as_docx(paragraphs),
        "a.pdf": as_flowing_pdf(paragraphs),
        "a.xlsx": as_xlsx([["text"], *([text] for text in paragraphs)]),
    }
    return files, {"a.zip": zipped(files), "a.tgz": tarred(files, "gz")}


@pytest.mark.slow
def test_one_text_gives_the_same_tokens_in_every_format(write):
    files, archives = saved_every_way(PARAGRAPHS)
    expected = ["A Heading", *SENTENCES * 4, "The end"]
    for name, content in (files | {"a.DOCX.gz": gzip.compress(files["a.docx"])}).items():
        assert Read(write(name, content)).sentences == expected, name
    for name, content in archives.items():
        assert Read(write(name, content)).sentences == expected * len(files), name


@pytest.mark.slow
def test_a_novel_gives_the_same_tokens_in_every_format(load, write):
    with tarfile.open(data_file("austen_novels.tar.gz")) as archive:
        novel = archive.extractfile("austen_novels/persuasion.txt").read().decode()
    files, archives = saved_every_way([" ".join(text.split()) for text in novel.split("\n\n") if text.strip()])
    query = "SELECT word FROM tokens ORDER BY position"
    expected = rows(load(write("novel.txt", novel)).sql(query))
    assert len(expected) > 90_000
    for name, content in files.items():
        assert rows(load(write(name, content)).sql(query)) == expected, name
    assert rows(load(write("a.zip", archives["a.zip"])).sql(query)) == expected * len(files)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("a <b>diffi</b>cult\n\n<a href='x>y'>decision</a>", ["a difficult decision"]),
        ("<script>if (a<b) {'</p>'}</script><style>p {}</style><!-- no -->yes<noscript>no</noscript>", ["yes"]),
        ("caf&eacute;&nbsp;&#110;oir &amp; com&shy;mittee", ["café noir & committee"]),
        (
            "<h1>one</h1>two<ul><li>three<li>four</ul><table><td>five<td>six",
            ["one", "two", "three", "four", "five", "six"],
        ),
        ("one<br>two</br>three<br><br>four</p>five", ["one two three", "four", "five"]),
        ("<p hidden>no<p>yes<span style='color: red; DISPLAY:none'>no</span><template>no</template>", ["yes"]),
        ("<body style='display:none'>yes</body></html><p>more", ["yes", "more"]),
        ("<pre>one\ntwo\n\nthree</pre><ruby>漢<rt>kan</rt></ruby>", ["one two", "three", "漢"]),
        ("<font>" * 3000 + "deep", ["deep"]),
        ("", []),
        ("the 1<sup>st</sup> decision<sup><a>1</a>2</sup> a<sup></sup>4", ["the 1st decision 12 a4"]),
    ],
    ids=range(11),
)
def test_html_gives_what_a_browser_shows(write, page, expected):
    assert Read(write("a.htm", page)).sentences == expected


def test_a_title_is_metadata_and_a_declared_encoding_is_obeyed(write):
    page = "<meta charset=ISO-8859-1><title> Thé &amp;\n€ </title><svg><title>icon</title></svg>café".encode("cp1252")
    found = Read(write("a.html", page))
    assert (found.documents, found.sentences) == ([{"name": "a.html", "title": "Thé & €"}], ["café"])
    xml = '<?xml version="1.0" encoding="KOI8-R"?><a>чай</a>'
    for content in (xml.encode("koi8-r"), xml.encode("utf-16"), xml.replace("KOI8-R", "UTF-16")):
        assert Read(write("a.xml", content)).sentences == ["чай"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p>a <hi>diffi</hi>cult<note>See above</note> deci-\n <lb break='no'/> sion</p>",
            "a difficult decision|See above",
        ),
        ("<p>the <choice> <sic>tae</sic> <corr>tea</corr> </choice> <del>is</del><add>was</add></p>", "the tea was"),
        ("<lg><l>strong</l><l>tea</l></lg><p>hot<pb/><fw>12</fw>milk</p>", "strong tea|hot milk"),
        ("<title>One</title><summary>two <x>th</x>ree</summary>", "One|two three"),
        ("<p><c>T</c>he word <w>tea</w> is short &mdash; caf&eacute;</p>", "The word tea is short — café"),
        ("<s>no stop</s><s><![CDATA[a < b]]><!-- no --></s>", "no stop|a < b"),
        ("<p>to <persName><forename>Jo</forename><surname>Lee</surname></persName>'s</p>", "to Jo Lee's"),
        ("<p>in <hi><placeName><settlement>Bath</settlement></placeName></hi> again</p>", "in Bath again"),
        ("<p>a long run of words, <w>strong</w><w>tea</w><pc>!</pc></p>", "a long run of words , strong tea !"),
        ("<s><tok>New York</tok><token>is</token><word form='big'/></s>", "New York is big"),
        ("<header>Chapter 1</header><p>tea<hi rend='sup'>2</hi> 2<sup>nd</sup></p>", "Chapter 1|tea 2 2nd"),
    ],
    ids=range(11),
)
def test_running_text_in_xml(write, body, expected):
    assert Read(write("a.xml", f"<text>{body}</text>")).sentences == expected.split("|")


def test_the_bncs_tokens_and_header(write):
    text = """<bncDoc xml:id="A00"><teiHeader><fileDesc><titleStmt><title>On  the\u0301</title></titleStmt></fileDesc>
    <profileDesc><creation date="1991">Origination date</creation><textClass><classCode>W misc</classCode></textClass>
    </profileDesc></teiHeader><wtext type="NONAC"><p><s n="1"><mw c5="AV0"><w c5="PRF" hw="of" pos="PREP">Of </w><w
    c5="NN1" hw="course" pos="SUBST">course </w></mw><w c5="VDB" hw="do" pos="VERB">do</w><w c5="XX0" hw="not"
    pos="ADV">n't</w><c c5="PUN">.</c><c c5="PUQ">’</c></s><s n="2"><w c5="ITJ" hw="no" pos="INTERJ">No</w></s></p>
    </wtext></bncDoc>"""
    found = Read(write("A00.xml", text))
    assert found.sentences == ["Of course do n't . ’", "No"]
    assert found.column("lemma", "pos", "xpos")[3:5] == [("not", "ADV", "XX0"), (None, "PUN", "PUN")]
    header = {"id": "A00", "type": "NONAC", "title": "On thé", "date": "1991", "genre": "W misc"}
    assert found.documents == [{"name": "A00.xml", **header}]


def test_a_tei_corpus_has_a_document_for_each_text(write):
    text = """<teiCorpus xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><author>Both</author></teiHeader>
    <TEI xml:id="one"><teiHeader><titleStmt><title>First</title></titleStmt></teiHeader><text><head>Té, ya</head>
    <s><w lemma="venir" pos="V">Vienen</w><c> </c><w>del<w norm="de" lemma="de"/><w norm="el" lemma="el"/></w>
    <w lemma="Nueva York">Nueva
    York</w>!<pc>"</pc></s></text></TEI><TEI><text><p>Plain text.</p></text></TEI></teiCorpus>"""
    found = Read(write("a.tei", text))
    assert found.sentences == ["Té , ya", 'Vienen de el Nueva York ! "', "Plain text ."]
    assert found.column("word", "lemma")[5:8] == [("el", "el"), ("Nueva York", "Nueva York"), ("!", None)]
    assert found.documents == [
        {"name": "one", "id": "one", "author": "Both", "title": "First"},
        {"name": "a.tei#2", "author": "Both"},
    ]


def test_a_stray_element_neither_merges_documents_nor_is_lost(write):
    found = Read(write("a.xml", "<all><about>Ours</about><doc id='a'>one</doc><doc id='b'>two</doc><doc/><end/></all>"))
    assert [document["name"] for document in found.documents] == ["a.xml#1", "a", "b", "a.xml#4"]
    assert found.sentences == ["Ours", "one", "two"]


def test_nothing_outside_an_xml_file_is_read(write):
    other, dtd = write("other.txt", "elsewhere"), write("a.dtd", '<!ENTITY e "elsewhere">')
    for doctype in (
        f'[<!ENTITY e SYSTEM "{other}">]',
        f'SYSTEM "{dtd}"',
        f'[<!ENTITY % more SYSTEM "{dtd}"> %more;]',
    ):
        with pytest.raises(CollocError, match="a.xml cannot be read as XML.*never read"):
            Read(write("a.xml", f"<!DOCTYPE a {doctype}><a>one &e;</a>"))
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{other}" parse="text"><fallback/></include>'
    own = f'<!DOCTYPE a SYSTEM "{dtd}" [<!ENTITY copy "mine">]><a>&copy; {include}</a>'
    assert Read(write("a.xml", own)).sentences == ["mine"]


def test_word_reads_as_with_its_changes_accepted(write):
    def run(text, settings=""):
        return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"

    marks = "".join(run(digit, '<w:vertAlign w:val="superscript"/>') for digit in "12")
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    body = (
        f"<w:p><w:ins>{run('A ')}</w:ins><w:del><w:r><w:delText>no</w:delText></w:r></w:del>{run('no', '<w:vanish/>')}"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
        f"<w:instrText>PAGE</w:instrText></w:r><w:sdt><w:sdtContent>{run('well')}</w:sdtContent></w:sdt>"
        "<w:r><w:noBreakHyphen/><w:t>kn</w:t><w:softHyphen/><w:t>own</w:t><w:tab/><w:t>tea</w:t></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('one')}</w:p></w:tc><w:tc><w:p>{run('two')}{marks}</w:p></w:tc></w:tr></w:tbl>"
    )
    parts = parts_of(as_docx([]))
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:body>", f"<w:body>{body}".encode())
    parts["word/footnotes.xml"] = f'<w:footnotes xmlns:w="w"><w:p>{run("Note")}</w:p></w:footnotes>'
    assert Read(write("a.docx", zipped(parts))).sentences == ["A well-known tea", "one", "two 12", "Boxed", "Note"]


def test_a_pdfs_broken_words_are_joined_across_lines_and_pages(write, caplog):
    pages = [
        "A well-known com-\nmittee of well-\nknown Anglo-\nSaxons in 1990-\n1995 made a deci-\n41",
        "sion.\n42",
        "",
    ]
    expected = Read(write("a.txt", "A well-known committee of well-known Anglo-Saxons in 1990-1995 made a decision."))
    assert Read(write("a.pdf", as_pdf(*pages))).sentences == expected.sentences
    assert "no text on 1 page of 3" in caplog.text


def test_a_pdfs_compound_keeps_its_own_hyphens(write):
    page = "Her mother-in-\nlaw is well-estab-\nlished in town."
    assert Read(write("a.pdf", as_pdf(page))).sentences == ["Her mother-in-law is well-established in town ."]


SUBTITLES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000 X1:4\n{\\an8}It was a <i>difficult</i>\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\n<font color='red'>decision</font> in\n1984\n3\n0:0:3,0 --> 0:0:4,0\n& so on.",
    "a.vtt": "WEBVTT - title\nKind: captions\n\nSTYLE\n::cue {}\n\nfirst cue\n00:01.000 --> 00:02.000 line:0\n"
    "<v Jo>It was a difficult\n\nNOTE not\nsaid\n\n00:02.000 --> 00:03.000\ndecision in\n1984\n&amp; so on.\n",
    "rolling.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n \nIt<00:01.200><c> was a difficult</c>\n\n"
    "00:02.000 --> 00:02.010\nIt was a difficult\n \n\n"
    "00:02.010 --> 00:03.000\nIt was a difficult\ndecision<00:02.500><c> in 1984 &amp; so on.</c>\n",
}


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles_give_what_is_said(write, name):
    assert Read(write(name, SUBTITLES[name])).sentences == ["It was a difficult decision in 1984 & so on ."]


@pytest.mark.slow
def test_a_workbook_gives_texts_metadata_and_a_reference(load, write, caplog):
    table = [["Letters"], [], ["text", "sent", "zip"], ["strong\rtea", datetime.date(2020, 3, 14), "007"], [1984]]
    corpus = load(write("a.xlsx", as_xlsx([["Read me"]], table, corner=(1, 2))))
    assert "only 'Sheet2' is read" in caplog.text
    corpus.ingest(metadata=write("about.xlsx", as_xlsx([["name", "pages"], ["a.xlsx#1", 3], ["a.xlsx#2", 4.0]])))
    query = "SELECT word, sent, zip, pages FROM tokens JOIN documents USING (doc_id) ORDER BY position"
    first = (datetime.date(2020, 3, 14), "007", 3)
    assert rows(corpus.sql(query)) == [("strong", *first), ("tea", *first), ("1984", None, None, 4)]
    assert Read(write("b.xlsx", as_xlsx([["tea", 50], [True, 2]])), format="counts").counts == {
        ("tea",): 50,
        ("TRUE",): 2,
    }


@pytest.mark.slow
def test_a_workbook_is_a_reference_list(load, write):
    reference = write("list.xlsx", as_xlsx([["Word", "Frequency"], ["tea", 50], ["milk", 900]]))
    assert ("tea", 50) in rows(load(texts="tea tea tea milk").keywords(reference=reference), "word", "reference_freq")


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", lambda: as_pdf("", ""), "is probably a scan"),
        ("a.pdf", lambda: as_pdf("tea", encrypt="secret"), "is encrypted"),
        ("a.pdf", lambda: as_pdf("tea")[:300], "cannot be read"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "is encrypted"),
        ("a.docx", lambda: as_xlsx([["tea"]]), "is not a Word document"),
        ("a.docx", lambda: zipped({"a.txt": "tea"}), "lacks its part"),
        ("a.xlsx", lambda: as_xlsx([["tea"]])[:-99], "cannot be read"),
        ("a.xlsx", lambda: zipped({"a.txt": "tea"}), "cannot be read"),
        ("a.xml", lambda: "<a>\n<b></a>", "line 2.*`format='text'`"),
        ("a.xml", lambda: f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e9;</a>', "cannot be read as XML"),
        ("a.html", lambda: "<b><i>" * 501, "over the limit"),
        ("a.srt", lambda: "1\n00:00:01,000 --> soon\ntea", "line 1: subtitles start"),
        ("a.srt", lambda: "0:0:1,0 --> 0:0:2,0\ntea\n\n0:0:3,0 --> soon", "line 4: these times"),
        ("a.srt", lambda: "0:0:1,0 --> 0:0:2,0\ntea\n\n00:00:03,000 -> 00:00:04,000", "line 4: these times"),
        ("a.srt", lambda: "0:0:1,0 --> 0:0:2,0\ntea\n\nO0:00:03,000 --> 00:00:04,000", "line 4: these times"),
        ("a.csv", lambda: "text,lemma,pos\nteas,tea,N\nare,be,V", "table of tokens, with no ids"),
    ],
    ids=range(16),
)
def test_a_document_that_cannot_be_read_says_why(write, name, content, message):
    with pytest.raises(CollocError, match=f"{name}.*{message}"):
        Read(write(name, content()))


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("LONGEST_MARKUP", "a.html", lambda: "<p>tea"),
        ("MOST_TAGS", "a.xml", lambda: "<p>tea</p>"),
        ("LONGEST_MARKUP", "a.docx", lambda: as_docx(["tea"])),
        ("LONGEST_RECORD", "a.pdf", lambda: as_pdf("tea")),
        ("MOST_PAGES", "a.pdf", lambda: as_pdf("tea", "tea")),
        ("LARGEST_WORKBOOK", "a.xlsx", lambda: as_xlsx([["text"], ["tea"]])),
        ("MOST_SHEET_CELLS", "a.xlsx", lambda: as_xlsx([["text"], ["tea"]])),
        ("MOST_TOKEN_ROWS", "a.csv", lambda: "sentence_id,word\n1,strong\n1,tea"),
    ],
    ids=range(8),
)
def test_an_oversized_document_is_refused(write, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(CollocError, match=f"{name} .*over the limit"):
        Read(write(name, content()))


def test_a_table_of_tokens_may_name_its_ids_in_camel_case(write):
    assert Read(write("a.csv", "docId,sentenceID,word\n1,1,strong\n1,1,tea\n1,2,no")).sentences == ["strong tea", "no"]


def test_a_missing_extra_names_its_command_and_is_no_bad_file(load, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(CollocError, match=r'a.pdf needs.*pip install "duckdb-colloc\[documents\]"'):
        load(write("a.txt", "tea"), write("a.pdf", "%PDF"), skip_bad_files=True)


@pytest.mark.parametrize("name", ["a.html", "a.xml", "a.srt", "a.vtt", "a.pdf", "a.docx"])
def test_any_file_can_be_read_as_plain_text(write, name):
    assert Read(write(name, "<p>tea"), format="text").sentences == ["< p > tea"]
