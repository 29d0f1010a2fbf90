"""Spacing and spans in CoNLL-U, vertical files and tables of tokens."""

import re

import pytest
from bare_reading import Read
from helpers import data_file, rows


def words(*given):
    """Each is `number form`, and perhaps `misc`."""
    fields = ([*one.split(), "_"] for one in given)
    return "".join(f"{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for number, form, misc, *_ in fields) + "\n"


def vertical(text):
    return "\n".join(re.findall(r"<[^>]*>|\S+", text))


@pytest.fixture(params=[1, None], ids=["a line to a block", "one block"])
def blocks(request, monkeypatch):
    if request.param:
        monkeypatch.setattr("duckdb_colloc.readers.inputs.decoding._READ_BYTES", 5)
        monkeypatch.setattr("duckdb_colloc.readers.tokens.lines.BLOCK_CHARACTERS", 1)


@pytest.mark.parametrize("name", ["en_ewt", pytest.param("zh_gsd", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_treebank_gives_back_its_text_lines(load, name):
    source = data_file(f"{name}-ud-dev.conllu").read_text(encoding="utf-8")
    corpus = load(data_file(f"{name}-ud-dev.conllu"))
    texts = corpus.sql("SELECT text FROM document_texts ORDER BY doc_id")["text"].to_pylist()
    expected = ""
    for sentence in source.strip().split("\n\n"):
        expected += "\n\n" * ("# newpar" in sentence) + " ".join(re.search("# text = (.*)", sentence)[1].split())
        expected += "" if "SpaceAfter=No" in sentence.rpartition("\n")[2] else " "
    assert "\n\n".join(texts) == re.sub(" \n", "\n", expected).strip()
    ids = corpus.sql("SELECT s_sent_id FROM spans WHERE kind = 's' ORDER BY first_position").column(0).to_pylist()
    assert ids == re.findall("# sent_id = (.*)", source)


def test_a_multiword_token_is_written_as_one(write):
    text = words("1-2 Vámonos", "1 Vamos", "2 nos", "3-4 al SpaceAfter=No", "3 a", "4 el", "4.1 x", "5 . NewPar=Yes")
    text += words("1-3 à", "1 a", "2 a", "3 a", "4-5 zum SpaceAfter=No", "4 zu", "5 dem", "6 !")
    assert Read(write("a.conllu", text)).texts == ["Vámonos al\n\n. à zum!"]


def test_without_space_after_the_text_line_tells_and_without_that_nothing_does(load, write):
    text = "# text = “Hens” sleep.\n" + words("1 “", "2 Hens", "3 ”", "4 sleep", "5 .") + words("1 So", "2 .")
    spaces = load(write("a.conllu", text)).sql("SELECT _space_before FROM _tokens ORDER BY position")
    assert spaces.column(0).to_pylist() == [1, 0, 0, 1, 0, None, None]


def test_comments_make_sentences_paragraphs_and_turns(write, blocks):
    text = "# newdoc\n# newpar id = p1\n# sent_id = 1\n# text_en = x = y\n# speaker = Ann\n# a remark\n" + words("1 a")
    text += "# speaker = Ann\n" + words("1 b SpaceAfter=No", "2 c")
    text += "# speaker_id = B\n# Speaker-Age = 7\n# sent_id = 3\n# newpar\n" + words("1 d") + words("1 e")
    text += "# speaker_id = B\n" + words("1 f") + "# newdoc\n# speaker_id = B\n" + words("1 g")
    found = Read(write("a.conllu", text))
    assert found.texts == ["a bc\n\nd\n\ne\n\nf", "g"]
    assert sorted(found.spans, key=lambda span: span[:2]) == [
        *[("p", "a b c", {"p_id": "p1"}), ("p", "d e f", {})],
        *[("s", "a", {"s_sent_id": "1", "s_text_en": "x = y"}), ("s", "d", {"s_sent_id": "3"})],
        *[("u", "a b c", {"speaker": "Ann"}), ("u", "d", {"speaker": "B", "speaker_id": "B", "speaker_age": "7"})],
        *[("u", word, {"speaker": "B", "speaker_id": "B"}) for word in "fg"],
    ]


@pytest.mark.parametrize("around", ["{}", "<text> {} </text>"])
def test_no_element_closes_another(write, blocks, around):
    text = '<page n="1"> <s> a <g/> , </page> <page n="2"> <ne type="x"> b </s> <s> c </ne> d </s> </page>'
    found = Read(write("a.vrt", vertical(around.format(text))))
    assert (found.sentences, found.texts) == (["a , b", "c d"], ["a, b c d"])
    assert found.column("page_n", "ne_type") == [("1", None), ("1", None), ("2", "x"), ("2", "x"), ("2", None)]
    assert [span for span in found.spans if span[0] != "text"] == [
        *[("s", "a , b", {}), ("page", "a ,", {"page_n": "1"}), ("page", "b c d", {"page_n": "2"})],
        *[("ne", "b c", {"ne_type": "x"}), ("s", "c d", {})],
    ]


def test_a_page_goes_on_in_the_next_document_and_an_unclosed_name_does_not(write, blocks, caplog):
    found = Read(write("a.vrt", vertical('<text> <page n="1"> <ne type="x"> a </text> <text> b </page> c </text>')))
    assert [span[:2] for span in found.spans if span[0] != "text"] == [("ne", "a"), ("page", "a"), ("page", "b")]
    assert "<ne> is never closed" in caplog.text


def test_tags_that_are_never_closed_do_not_pile_up(write, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.readers.limits.DEEPEST_NESTING", 60)
    assert Read(write("a.vrt", vertical("<s> a <br> b </s> " * 99))).sentences == ["a b"] * 99


@pytest.mark.parametrize(
    "text",
    [
        '<text> <s> <u who="A"> do you </u> <u who="#B"> know </u> </s> </text>',
        '<u who="A"> do you </u> <u who="B"> know </u>',
        "<text> <u> <u_who A> do you </u_who> </u> <u> <u_who B> know </u_who> </u> </text>",
        '<text> <p> <sp who="A"> do you </sp> <sp who="B"> know </sp> </p> </text>',
    ],
)
def test_who_speaks_in_a_vertical_file(write, blocks, text):
    found = Read(write("a.vrt", vertical(text)))
    assert [(said, own["speaker"]) for kind, said, own in found.spans if kind == "u"] == [
        ("do you", "A"),
        ("know", "B"),
    ]
    assert found.sentences == ["do you", "know"]


def test_a_vertical_file_without_glue_is_bare_tokens_and_attributes_are_typed(load, write):
    corpus = load(write("a.vrt", vertical('<p n="9"> a , </p> <p n="10"> <doc_id id="x"> b </doc_id> </p>')))
    assert corpus.sql("SELECT _space_before FROM _tokens ORDER BY position").column(0).to_pylist() == [2, None, 2]
    assert rows(corpus.sql("SELECT first_position, last_position FROM spans WHERE p_n > 9")) == [(3, 3)]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (
            "doc_id,paragraph_id,sentence_id,token_id,token,misc\nd,1,1,1-2,zum, SpaceAfter=No\nd,1,1,1,zu,NA\n"
            "d,1,1,2,dem,NA\nd,1,1,3,!,SpacesAfter=\\n\nd,2,2,1,So,NA\nd,2,2,2,gut,NA\n",
            "zum!\n\nSo gut",
        ),
        ('doc_id,sentence_id,token,whitespace_\nd,1,ca,\nd,1,n\'t," "\nd,1,go,\nd,1," ",\nd,1,on,\n', "can't go on"),
        ("doc_id,sentence_id,token,space_after\nd,1,ca,FALSE\nd,1,n't,TRUE\nd,1,go,FALSE\n", "can't go"),
        ("doc_id,sid,token,token_with_ws\nd,1,ca,ca\nd,1,n't,\"n't \"\nd,1,go,go\n", "can't go"),
    ],
    ids=["udpipe", "spacyr", "flags", "cleanNLP"],
)
def test_a_table_of_tokens_keeps_its_spacing(write, table, text):
    assert Read(write("a.csv", table)).texts == [text]
