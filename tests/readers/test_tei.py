"""TEI gives the words that the Guidelines make its text, with their spacing, paragraphs, headings and speakers."""

import pytest
from bare_reading import Read
from helpers import rows


def tei(body, header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>'


TRANSCRIBED = [
    ("a <app><rdgGrp><lem>red</lem><rdg>redde</rdg></rdgGrp></app> cat", "a red cat"),
    ("a <app><rdg>rede</rdg><rdgGrp><rdgGrp><lem>red</lem></rdgGrp></rdgGrp></app>", "a red"),
    ("a <app><note>no</note><rdgGrp><rdg>red<wit>A</wit></rdg><rdg>no</rdg></rdgGrp></app>", "a red"),
    ("a <app><lem/><rdg>no</rdg></app> cat<witDetail>no</witDetail>", "a cat"),
    ('<anchor xml:id="a"/>red <app from="#a"><lem>red</lem></app><app loc="1"><rdg>no</rdg></app>', "red"),
    ("sat<index><term>felines</term></index> down", "sat down"),
    ("t<subst>\n <del>o</del>\n <add>e</add>\n</subst>a <restore><del>is</del></restore>", "tea is"),
    ('a <delSpan spanTo="#e"/>no</p><p><hi>no <anchor xml:id="e"/></hi>cat', "a\n\ncat"),
    ('a <delSpan spanTo="#nowhere"/>cat', "a cat"),
    ('<anchor xml:id="b"/>a <delSpan spanTo="#b"/>cat <delSpan spanTo="#c"/>no<note xml:id="c"/> sat', "a cat sat"),
    ("the <surplus>the</surplus> <metamark>stet</metamark>c<supplied>a</supplied><unclear>t</unclear>", "the cat"),
    (
        "<expan>Doct<am>.</am><ex>or</ex></expan> ev<choice><am>~</am><ex>er</ex></choice>y <abbr>D<am>r</am></abbr>",
        "Doctor every Dr",
    ),
    ("a<gap><desc>no</desc></gap>b<certainty><desc>no</desc></certainty> <interp>no</interp>", "a b"),
    ("a long run of text<note/><w>a</w><note/><w>b</w><note/>c", "a long run of text a b c"),
    ("<ruby><rb>漢</rb><rt>kan</rt></ruby>", "漢"),
    ("so<vocal><desc>no</desc></vocal>we<incident/>go<shift/>ne<writing>Exit</writing>", "so we gone\n\nExit"),
    (
        "see<figure><graphic/><figDesc>no</figDesc><binaryObject>AA</binaryObject><head>Map</head></figure>it",
        "see it\n\nMap",
    ),
    ('is <formula notation="TeX">\\frac 12</formula> so', "is so"),
    ('war<hi rendition="#sup">12</hi>and<note>See</note>, so', "war 12 and, so\n\nSee"),
    ("com-<lb/>mittee com-\n  <lb/>\n  <hi>mittee</hi> com¬<lb/>mittee", "committee committee committee"),
    ("com-<pb/><fw>12</fw><lb/>mittee com<pb break='no'/> <fw>12</fw> <lb/>mittee", "committee committee"),
    ("well-<lb/>known, well-known Anglo-<lb break='no'/>Saxon", "well-known, well-known Anglo-Saxon"),
    ("pre-<lb/>and post-war, so-<lb break='yes'/>then - <lb/>no", "pre- and post-war, so- then - no"),
    ('com<g ref="char:EOLhyphen"/>mittee com<pc force="weak">-</pc><lb break="no"/>mittee', "committee committee"),
]


@pytest.mark.parametrize(("body", "expected"), TRANSCRIBED, ids=range(len(TRANSCRIBED)))
def test_the_text_is_one_reading_of_the_source(write, body, expected):
    assert Read(write("a.xml", tei(f"<p>{body}</p>"))).texts == [expected]


def test_an_apparatus_or_a_second_transcription_is_no_text(write):
    source = "<sourceDoc><surface><line>com-</line><line>mittee</line><line>meets</line></surface></sourceDoc>"
    body = '<p>red</p><listApp><app><lem>red</lem></app></listApp><div type="apparatus"><p>no</p></div>'
    assert Read(write("a.xml", tei(body).replace("<text>", f"{source}<text>"))).texts == ["red"]
    assert Read(write("a.xml", f"<TEI>{source}</TEI>")).texts == ["committee meets"]


def test_other_schemes_keep_the_text_in_elements_of_those_names(write):
    text = "<log><incident><what>one</what><why>two</why></incident><index>three</index><rt>four</rt></log>"
    assert Read(write("a.xml", text)).sentences == ["one", "two", "three", "four"]


SPACED = [
    ("<w>I </w><w>do</w><w>n't</w><c>, </c>\n<w>no</w>", "I don't, no"),
    ("<w>a</w> <w>b</w>\n<pc>(</pc><w>c</w><pc>)</pc> <pc>!</pc>", "a b (c) !"),
    (
        '\n<w>a</w>\n<pc join="right">"</pc>\n<w>b</w>\n<pc join="both">-</pc>\n<w>c</w>\n<pc join="left">!</pc>',
        'a "b-c!',
    ),
    ('<w>a</w><w join="right">b</w><pc>!</pc>', "a b!"),
    ("\n<w>do</w>\n<w>n't</w>\n<c> </c>\n<w>go</w>\n<c type='s'/>\n<w>on</w>", "don't go on"),
    ("<w>Vienen</w> <w>del<w norm='de'/><w norm='el'/></w> <w>mar</w>, it’s <w>so</w>", "Vienen del mar, it’s so"),
    ("<w>com-<lb/>mittee</w> <w part='I'>com-</w><lb/><w part='F'>mittee</w><pc>.</pc>", "committee committee."),
]


@pytest.mark.parametrize(("body", "expected"), SPACED, ids=range(len(SPACED)))
def test_marked_tokens_keep_their_spacing(write, body, expected):
    assert Read(write("a.xml", tei(f"<p><s>{body}</s></p>"))).texts == [expected]


PEOPLE = """<particDesc><listPerson><person xml:id="a" sex="f" role="nurse"><persName><forename>Ann</forename><surname
>Lee</surname></persName><age>34</age><birth when="1960"/></person><person xml:id="b" role="nurse"><sex value="m"
>male</sex><age>9</age></person></listPerson></particDesc>"""
ANN = {"speaker_sex": "f", "speaker_role": "nurse", "speaker_name": "Ann Lee", "speaker_age": "34"}


def test_a_turn_has_the_headers_facts_about_its_speaker(write):
    body = '<u who="#a" n="1">you</u><u who="#b">know</u><u who="#a #b">we</u><u who="#c">do</u>'
    assert Read(write("a.xml", tei(body, PEOPLE))).spans == [
        ("u", "you", {"speaker": "a", **ANN, "speaker_birth": "1960", "u_n": "1"}),
        ("u", "know", {"speaker": "b", "speaker_role": "nurse", "speaker_sex": "m", "speaker_age": "9"}),
        ("u", "we", {"speaker": "a b", "speaker_role": "nurse"}),
        ("u", "do", {"speaker": "c"}),
    ]


def test_a_plays_labels_and_directions_are_not_spoken(write):
    body = """<head>Act I</head><sp who="#a"><speaker>Nurse.</speaker><l>Come <stage>Knocks</stage>in,</l><l>you</l>
    </sp><sp><speaker>First Lord.</speaker><p>No</p><p>Never</p></sp>"""
    found = Read(write("a.xml", tei(body)))
    assert found.texts == ["Act I\n\nCome in, you\n\nNo\n\nNever\n\nKnocks"]
    assert found.spans == [
        ("head", "Act I", {}),
        ("u", "Come in , you", {"speaker": "a"}),
        ("u", "No Never", {"speaker": "First Lord"}),
        ("stage", "Knocks", {}),
    ]


def test_texts_may_use_one_id_for_two_people(write):
    texts = (tei('<u who="#p">so</u><u who="#a">no</u>', f'<person xml:id="p" age="{age}"/>') for age in (1, 2))
    found = Read(write("a.xml", f"<teiCorpus><teiHeader>{PEOPLE}</teiHeader>{''.join(texts)}</teiCorpus>"))
    assert [facts["speaker_age"] for _, _, facts in found.spans] == ["1", "34", "2", "34"]


@pytest.mark.slow
def test_the_bncs_speakers_can_be_counted(load, write):
    text = """<bncDoc><teiHeader><person xml:id="PS1" sex="f" ageGroup="Ag2"><age>30</age></person><person xml:id="PS2"
    sex="m"/></teiHeader><stext><u who="PS1"><s><w>you </w><w>and </w><w>you </w></s></u><u who="PS2"><s><w>know </w>
    <w>you</w><c>.</c></s></u></stext></bncDoc>"""
    corpus = load(write("a.xml", text))
    query = "SELECT speaker, speaker_sex, speaker_agegroup, last_position - first_position FROM spans WHERE kind = 'u'"
    assert sorted(rows(corpus.sql(query))) == [("PS1", "f", "Ag2", 2), ("PS2", "m", None, 2)]
    assert rows(corpus.sql("SELECT text FROM document_texts")) == [("you and you\n\nknow you.",)]


@pytest.mark.parametrize("word", ["{}", "<w>{}</w>"])
def test_sentences_are_not_paragraphs(load, write, word):
    one, two, three, title = map(word.format, ("one", "two", "three", "Title"))
    body = f"<head><s>{title}</s></head><p><s>{one}</s> <s>{two}</s></p><p><s>{three}</s></p>"
    corpus = load(write("a.xml", tei(body)))
    query = "SELECT kind, last_position - first_position + 1 FROM spans ORDER BY first_position"
    assert rows(corpus.sql(query)) == [("head", 1), ("p", 2), ("p", 1)]
    assert rows(corpus.info(), "sentences") == [(4,)]
    assert rows(corpus.sql("SELECT text FROM document_texts")) == [("Title\n\none two\n\nthree",)]
