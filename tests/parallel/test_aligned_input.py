import pyarrow as pa
import pytest
from bilingual import PAIRS, segment_count, side_by_side, tmx
from helpers import one_quick, rows

from duckdb_colloc import CollocError
from duckdb_colloc.readers.aligned.tags import tagged

slow = pytest.mark.slow
THREE = PAIRS[:3]
ENGLISH, GERMAN = ("".join(f"{pair[side]}\n" for pair in THREE) for side in (0, 1))
MARKED_UP = """<?xml version="1.0" encoding="UTF-16"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<TMX version="1.1"><header/><body>
<TU TUID="a"><prop type="x-domain">law</prop><note>No text.</note>
  <TUV LANG="EN-us">
    <SEG>A <bpt i="1">&lt;b></bpt>bold<ept i="1">&lt;/b></ept> <hi>wo</hi>rd<ph>&lt;br/></ph>ends. So.</SEG></TUV>
  <TUV LANG="de_DE"><SEG>Ein fettes
     Wort<ph>{1}</ph>.</SEG></TUV></TU>
<TU><TUV LANG="en-US"><SEG>Alone</SEG></TUV><TUV LANG="de-DE"><SEG/></TUV></TU>
<TU><TUV LANG="de-DE"><SEG>Ende</SEG></TUV><TUV LANG="en-US"><SEG>End</SEG></TUV></TU>
</body></TMX>"""
XLIFF_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="de"><body><group>
<trans-unit id="1"><source>The <g id="1">cat</g><x id="2"/> sleeps.</source><target>Die Katze schläft.</target>
  <alt-trans><source>A bat</source><target>Nein</target></alt-trans></trans-unit>
<trans-unit id="2"><source>The dog sleeps. A cat eats fish.</source>
  <seg-source><mrk mtype="seg" mid="1">The dog sleeps.</mrk>
    <mrk mtype="seg" mid="2">A cat eats fish.</mrk></seg-source>
  <target><mrk mtype="seg" mid="1">Der Hund schläft.</mrk>
    <mrk mtype="seg" mid="2">Eine Katze frisst Fisch.</mrk></target>
</trans-unit>
<trans-unit id="3"><source>To do</source><target state="needs-translation">To do</target></trans-unit>
</group></body></file></xliff>"""
XLIFF_2 = (
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="de"><file id="f">'
    '<unit id="u"><originalData><data id="d">&lt;b></data></originalData>{}</unit></file></xliff>'
).format(
    "<ignorable><source> </source></ignorable>".join(
        f'<segment><source><pc id="1">{one}</pc></source><target>{other}<ph id="2"/></target></segment>'
        for one, other in THREE
    )
)


def table(header, separator, end="\n"):
    return end.join([header, *(separator.join(pair) for pair in THREE)]) + end


def test_each_language_of_a_tmx_file_is_a_document_and_its_codes_are_no_text(load, write):
    corpus = load(write("memory.TMX", MARKED_UP.replace("\n", "\r\n").encode("utf-16")))
    assert rows(corpus.sql("FROM documents"), "name", "language") == [
        ("memory.TMX#en-US", "en-US"),
        ("memory.TMX#de-DE", "de-DE"),
    ]
    assert side_by_side(corpus, "en", "de") == [("A bold word ends. So.", "Ein fettes Wort."), ("End", "Ende")]
    assert corpus.segments().column_names[2:] == ["en-US", "de-DE"]
    found = corpus.sql("FROM alignments ORDER BY ALL")
    assert rows(found, "segment_id", "doc_id", "sentence_id") == [(1, 1, 1), (1, 1, 2), (1, 2, 5), (2, 1, 4), (2, 2, 6)]


@slow
@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"a.xlf": XLIFF_1}, {}),
        ({"a.xliff": XLIFF_2}, {}),
        ({"a.tmx": tmx(THREE).replace('"1.0"', '"1.0" encoding="ISO-8859-1"').encode("latin-1")}, {}),
        ({"a.csv": table("en,de", ",")}, {}),
        ({"a.csv": "\ufeffMy memory;\r\n" + table("ENGLISH;German", ";", "\r\n")}, {}),
        ({"a.tsv": table("text_en\ttext_de", "\t", "\r")}, {}),
        ({"a.csv": "id,en,de\n" + "".join(f"row{n},{one},{other}\n" for n, (one, other) in enumerate(THREE))}, {}),
        ({"corpus.de-en.en": ENGLISH, "corpus.de-en.de": GERMAN + "\n"}, {"aligned": True}),
        ({"A_EN.TXT": ENGLISH.replace("\n", "\r\n"), "A_DE.TXT": GERMAN.strip().encode("utf-16")}, {"aligned": True}),
        ({"en/a.txt": "\n" + ENGLISH, "de/a.txt": "Titel\n" + GERMAN}, {"aligned": True}),
    ],
)
def test_files_as_people_save_them(load, write, tmp_path, files, options):
    for name, content in files.items():
        write(f"in/{name}", content)
    assert side_by_side(load(tmp_path / "in", **options), "en", "de") == THREE


@slow
def test_a_data_frames_other_columns_describe_its_segments(corpus):
    english, german = zip(*THREE, strict=True)
    corpus.ingest(pa.table({"id": [1, 2, 3], "en": english, "de": german, "topic": ["a", "b", "a"]}))
    assert side_by_side(corpus.subset("tu_topic = 'a'"), "en", "de") == [THREE[0], THREE[2]]


@slow
def test_languages_that_no_name_states_are_identified(corpus, write):
    english, german = ([pair[side] for pair in PAIRS] for side in (0, 1))
    for first, second in (("my_source", "target"), ("c", "d")):
        paths = write(f"{first}.txt", "\n".join([*english, first])), write(f"{second}.txt", "\n".join([*german, "Ja"]))
        corpus.ingest(*paths, aligned=True)
    corpus.ingest(write("bare.tsv", "".join(f"{one}\t{other}\n" for one, other in PAIRS)), aligned=True)
    assert side_by_side(corpus, "en", "de") == [*PAIRS, ("my_source", "Ja"), *PAIRS, ("c", "Ja"), *PAIRS]
    corpus.remove("my_source.txt")
    assert "my_source" not in str(rows(corpus.sql("FROM documents")))


@pytest.mark.parametrize(
    "case",
    one_quick(
        ({"a.tmx": tmx(THREE).replace("Hund schläft.</seg>", "Hund")}, None, r"a\.tmx, line 4: .* not well-formed TMX"),
        ({"a.en": ENGLISH, "a.de": GERMAN + "Mehr.\n"}, True, r"a\.de has 4 lines and a\.en has 3"),
        ({"a.tmx": tmx(THREE)[:-20]}, None, r"a\.tmx, line 5"),
        ({"a.tmx": tmx(THREE).replace(' xml:lang="de"', "")}, None, r"line 3: a <tuv> needs an xml:lang"),
        ({"a.tmx": '<!DOCTYPE tmx [<!ENTITY e SYSTEM "b.txt">]><tmx>&e;</tmx>'}, None, "line 1"),
        ({"a.xml": tmx(THREE)}, None, "`format='tmx'`"),
        ({"a.txt": ENGLISH * 9, "b.txt": ENGLISH.upper() * 9}, True, "same language"),
    ),
)
def test_bad_input_is_refused_and_nothing_is_added(corpus, write, case):
    files, aligned, message = case
    with pytest.raises(CollocError, match=message):
        corpus.ingest(*(write(name, content) for name, content in files.items()), aligned=aligned)
    assert not len(corpus.sql("FROM documents"))


@slow
def test_a_file_of_a_pair_may_be_replaced_and_a_third_added(corpus, write):
    corpus.ingest(write("a.en", ENGLISH), write("a.de", GERMAN), aligned=True)
    corpus.ingest(write("a.de", GERMAN.replace("Hund", "Dackel")))
    assert side_by_side(corpus, "en", "de")[1] == ("The dog sleeps.", "Der Dackel schläft.")
    with pytest.raises(CollocError, match="has 4 lines"):
        corpus.ingest(write("a.de", GERMAN + "Mehr.\n"))
    corpus.ingest(write("a.fr", "Le chat dort.\n\nUn chat mange.\n"), aligned=True)
    assert side_by_side(corpus, "fr", "de") == [("Le chat dort.", THREE[0][1]), ("Un chat mange.", THREE[2][1])]
    corpus.remove("a.en")
    assert segment_count(corpus) == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Europarl.de-en.de", ("Europarl.de-en.*", "de")),
        ("fr/notes.txt.gz", ("*/notes", "fr")),
        ("text_pt_BR", ("text_*", "pt-BR")),
        ("German", ("*", "de")),
        ("the_bus.txt", ("the_bus", "")),
    ],
)
def test_the_language_in_a_name(name, expected):
    assert tagged(name) == expected
