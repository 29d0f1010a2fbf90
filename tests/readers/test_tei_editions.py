"""Editions and corpora in TEI: their dates, their nested texts, ParlaMint's annotation, and XInclude."""

import sys

import pytest
from bare_reading import Read, tarred, zipped
from helpers import rows

from duckdb_colloc import CollocError

NAMESPACES = 'xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude"'
OF_THE_FILE = "<publicationStmt><date when='2020'/></publicationStmt><revisionDesc><date>2021</date></revisionDesc>"


def tei(body="<p>Words</p>", header="", beside=""):
    return f"<TEI {NAMESPACES}><teiHeader>{header}</teiHeader>{beside}<text><body>{body}</body></text></TEI>"


def source(*descriptions):
    return f"<sourceDesc>{''.join(descriptions)}</sourceDesc>"


DIGITAL = "<bibl type='digitalSource'><date>2000</date>{}</bibl>"
DATED = [
    ("", None),
    (source(DIGITAL.format("")), None),
    (source(DIGITAL.format(""), "<bibl type='firstEdition'><date>[1861]</date></bibl>"), "1861"),
    (source(DIGITAL.format("<bibl type='originalSource'><date>1844-45</date></bibl>")), "1844"),
    (source("<bibl><date>1920</date></bibl><bibl><author><date>1800</date></author><date>1850</date></bibl>"), "1850"),
    (source("<biblFull><publicationStmt><date>c. 1700</date></publicationStmt></biblFull>"), "1700"),
    (source("<bibl><date type='print' when='1790'/><date type='premiere' when='1782-01-13'/></bibl>"), "1782"),
    (
        source(
            "<msDesc><origin><origDate notBefore='0850'/></origin><acquisition><date>1901</date></acquisition></msDesc>"
        ),
        "850",
    ),
    (
        source("<bibl><date>1990</date></bibl>") + "<creation><date when='1794-05-01'>May</date></creation>",
        "1794-05-01",
    ),
    (
        "<correspAction type='received'><date when='1795'/></correspAction>"
        "<correspAction type='sent'><date when='1794'/></correspAction>",
        "1794",
    ),
    ("<creation date='0000'>Not known</creation><setting><date from='1994-02-03'/></setting>", "1994-02-03"),
]


@pytest.mark.parametrize(("header", "date"), DATED, ids=range(len(DATED)))
def test_the_date_is_the_works_and_never_the_files(write, header, date):
    assert Read(write("a.xml", tei(header=OF_THE_FILE + header))).documents[0].get("date") == date


def test_a_play_is_dated_by_its_first_event(write):
    events = "<event type='print' when='1472'/><event type='premiere' notBefore='-0194' notAfter='-0190'/>"
    play = tei(header=OF_THE_FILE, beside=f"<standOff><listEvent>{events}</listEvent></standOff>")
    assert Read(write("a.xml", play)).documents[0]["date"] == "-194"


def test_a_name_has_no_identifier_and_a_fact_is_not_its_time(write):
    header = """<titleStmt><author><persName>Ada Quill</persName><persName xml:lang="ru">Ада</persName><idno>Q1</idno>
    </author><title>Pot<note>So called</note></title></titleStmt><person xml:id="a"><age when="1994">34</age>
    <persName from="1980">Jo<idno>Q2</idno></persName><birth><placeName>Leeds</placeName><date when="1960"/></birth>
    <death><placeName>York</placeName></death><nationality key="GB" when="1994"/></person>"""
    found = Read(write("a.xml", tei("<u who='#a'>so</u>", header)))
    assert found.documents == [{"name": "a.xml", "title": "Pot", "author": "Ada Quill"}]
    facts = {"age": "34", "name": "Jo", "birth": "1960", "nationality": "GB"}
    assert found.spans[0][2] == {"speaker": "a"} | {f"speaker_{name}": value for name, value in facts.items()}


def test_a_tei_within_a_tei_is_a_document(write):
    inner = tei("<p>two</p>", "<title>B</title>")
    found = Read(
        write("a.xml", tei("<p>one</p>", "<title>A</title><author>Jo</author>").replace("</TEI>", f"{inner}</TEI>"))
    )
    assert found.texts == ["one", "two"]
    assert [(one["title"], one["author"]) for one in found.documents] == [("A", "Jo"), ("B", "Jo")]


BODIES = [
    ("<p><choice><sic>teh</sic><choice><abbr>y</abbr><expan>the</expan></choice></choice> end</p>", "the end"),
    ("<p><choice><orig>olde</orig><seg>old</seg></choice></p>", "old"),
    ("<u>\n<seg>it was made</seg>\n<seg>we vote</seg></u>", "it was made|we vote"),
    ("<u>it <seg>was</seg> <seg>made</seg> so</u><p><seg>we</seg> <seg>vote</seg></p>", "it was made so|we vote"),
    ("<div><quote>one</quote><quote>two</quote></div>", "one|two"),
    ("<p>he read <floatingText><body><p>Dear Sir</p></body></floatingText> and wept</p>", "he read|Dear Sir|and wept"),
    ("<s><w>\n<m>re</m>\n<m><c>d</c> <c>o</c></m>\n</w> <w><c>c</c>a<c>t</c></w></s>", "redo cat"),
    ("<s><w><w>tea</w><pc>-</pc><w>pot</w></w></s>", "tea - pot"),
]


@pytest.mark.parametrize(("body", "sentences"), BODIES, ids=range(len(BODIES)))
def test_choices_blocks_and_parts_of_words(write, body, sentences):
    assert Read(write("a.xml", tei(body))).sentences == sentences.split("|")


def test_parlamints_tags_dependencies_and_names(write):
    body = """<u><seg><s xml:id="s"><name type="PER">
    <w xml:id="a" pos="NNP" msd="UPosTag=PROPN|Number=Sing">Jo</w></name>
    <w xml:id="b" msd="UPosTag=NOUN|XPosTag=NN">tea</w><pc xml:id="c" ana="mte:Z" msd="UPosTag=PUNCT">.</pc>
    <linkGrp targFunc="head argument" type="UD-SYN"><link ana="ud-syn:nmod_poss" target="#b #a"/>
    <link ana="ud-syn:root" target="#s #b"/><link ana="ud-syn:punct" target="#b #c"/></linkGrp></s></seg></u>"""
    found = Read(write("a.xml", tei(body)))
    assert found.column("pos", "xpos", "feats", "head", "deprel") == [
        ("PROPN", "NNP", "Number=Sing", 1, "nmod:poss"),
        ("NOUN", "NN", None, None, "root"),
        ("PUNCT", "Z", None, -1, "punct"),
    ]
    assert ("ne", "Jo", {"ne_type": "PER"}) in found.spans


CORPUS = {
    "2020/day one.xml": tei("<u who='#a'>We <xi:include href='../word.txt' parse='text'/>.</u>"),
    "people.xml": f"<listPerson {NAMESPACES}><person xml:id='a'><persName>Ann</persName></person></listPerson>",
    "root.xml": f"<teiCorpus {NAMESPACES}><teiHeader><title>All</title><xi:include href='people.xml'/></teiHeader>"
    "<xi:include href='2020/day%20one.xml'/></teiCorpus>",
    "word.txt": "vote",
}


@pytest.mark.parametrize("given", ["in", "in/root.xml", "a.zip", "a.tar"])
def test_an_included_text_is_read_once_under_its_corpuss_header(write, tmp_path, given):
    for name, content in CORPUS.items():
        write(f"in/{name}", content)
    write("a.zip", zipped(CORPUS)), write("a.tar", tarred(CORPUS))
    found = Read(tmp_path / given)
    assert found.documents == [{"name": "2020/day one.xml", "title": "All"}]
    assert found.spans == [("u", "We vote .", {"speaker": "a", "speaker_name": "Ann"})]


def test_a_changed_part_is_noticed_and_no_text_counts_twice(corpus, write, tmp_path):
    for name, content in CORPUS.items():
        write(f"in/{name}", content)
    corpus.ingest(tmp_path / "in/root.xml")
    assert corpus.ingest(tmp_path / "in")["action"].to_pylist() == ["unchanged"]
    write("in/people.xml", CORPUS["people.xml"].replace("Ann", "Anne"))
    corpus.ingest(tmp_path / "in")
    assert rows(corpus.sql("SELECT speaker_name FROM spans WHERE kind = 'u'")) == [("Anne",)]


def test_pointers_and_fallbacks(write):
    write("b.xml", "<div><p>no</p><p xml:id='x'>one</p>no<p>two</p></div>")
    body = """<xi:include href="b.xml" xpointer="x"><xi:fallback><xi:include href="gone"/></xi:fallback></xi:include>
    <xi:include href="b.xml" xpointer="element(/1/3)"/>
    <xi:include href="gone"><xi:fallback>three</xi:fallback></xi:include>"""
    assert Read(write("a.xml", tei(body))).sentences == ["one", "two", "three"]


@pytest.mark.parametrize(
    "href", ["../out.xml", "{}/out.xml", "file://{}/out.xml", "link.xml", ".hidden.xml", "gone.xml"]
)
def test_an_include_never_leaves_what_was_named(write, tmp_path, href):
    text = tei(f"<xi:include href='{href.format(tmp_path)}'/>")
    write("in/.hidden.xml", "<p>private</p>").with_name("link.xml").symlink_to(write("out.xml", "<p>private</p>"))
    for path in (write("in/a.xml", text), write("a.zip", zipped({"a.xml": text}))):
        with pytest.raises(CollocError, match="a.xml includes .* not in the folder or archive"):
            Read(path)


@pytest.mark.parametrize("target", ["in/.hidden", "out", "in2"])
def test_nor_does_it_follow_a_link_to_a_folder_that_is_hidden_or_outside(write, target):
    path = write("in/a.xml", tei("<xi:include href='link/b.xml'/>"))
    path.with_name("link").symlink_to(write(f"{target}/b.xml", "<p>private</p>").parent)
    with pytest.raises(CollocError, match="not in the folder or archive"):
        Read(path)


@pytest.mark.parametrize("files", ["a", "ab", "abc"])
def test_a_circle_of_includes_is_refused(write, files):
    for name, other in zip(files, files[1:] + files[0], strict=True):
        path = write(f"in/{name}.xml", f"<p {NAMESPACES}>x<xi:include href='{other}.xml'/></p>")
    with pytest.raises(CollocError, match="include itself"):
        Read(path.parent)


@pytest.mark.parametrize("tags", [["a"], ["w", "hi"], ["choice", "corr"], ["note"], ["u"], ["teiCorpus"], ["w"]])
def test_xml_may_nest_to_our_limit_and_no_further(write, tags):
    def nested(depth):
        names = (tags * depth)[:depth]
        return "".join(f"<{name}>" for name in names) + "<text>x</text>" + "".join(f"</{name}>" for name in names[::-1])

    limit = sys.getrecursionlimit()
    assert Read(write("a.xml", nested(255))).sentences == ["x"]
    assert sys.getrecursionlimit() == limit
    with pytest.raises(CollocError, match="over the limit of 256 elements within each other"):
        Read(write("a.xml", nested(257)))
