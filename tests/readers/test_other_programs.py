"""Tables, counts and annotated text as other programs write them."""

import datetime
import gzip

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from bare_reading import Read
from helpers import data_file, rows, value

from duckdb_colloc import CollocError
from duckdb_colloc.cli.output import Destination
from duckdb_colloc.readers.tokens import lines

TEA = 'strong " tea "'


@pytest.mark.parametrize(
    ("name", "content", "metadata", "expected"),
    [
        ("a.tsv", 'author\ttext\n"Smith, Jo"\t"Well, strong tea."', {"author": "Smith, Jo"}, "Well , strong tea ."),
        ("a.tsv", '"id"\t"text"\n"1"\t"a"\t"strong \\"tea\\""\n', {"column1": "1", "id": "a"}, TEA),
        ("a.tsv", '"doc.id"\t"text"\n"a"\t"strong \\"tea\\""\n', {"doc.id": "a"}, TEA),
        ("a.csv", '"id" "text"\n"1" 7 "strong \\"tea\\""\n"2" 8 NA\n', {"column1": "1", "id": "7"}, TEA),
        ("a.tsv", 'id\ttext\n1\ta\tstrong "tea"\n', {"column1": "1", "id": "a"}, TEA),
        ("a.csv", '"";"id";"text"\n"1";"a";"strong ""tea"""\n', {"column1": "1", "id": "a"}, TEA),
        ("a.csv", 'id,text\n"a\\"b\\\\","strong\n\\"tea\\""\n', {"id": 'a"b\\'}, TEA),
        ("a.tsv", 'id\ttext\na\t"strong \\"tea\\""\n', {"id": "a"}, TEA),
        ("a.csv", 'id,text\n"C:\\","strong ""tea"""\n', {"id": "C:\\"}, TEA),
        ("a.tsv", 'id\ttext\n"a" b\t"tea"\n', {"id": '"a" b'}, '" tea "'),
    ],
    ids=["Excel", "R", "R dotted", "R default", "R bare", "write.csv2", "Spark", "Spark tabs", "a path", "no quoting"],
)
def test_quoting_is_no_part_of_the_text(write, name, content, metadata, expected):
    found = Read(write(name, content))
    assert (found.documents[0], found.sentences) == ({"name": f"{name}#1", **metadata}, [expected])


@pytest.mark.slow
def test_what_pandas_writes_by_default(tmp_path):
    frame = pd.DataFrame({"author": ["Smith, Jo", None], "text": ['strong "tea"', "one,\ttwo\nthree"]})
    frame.to_csv(tmp_path / "a.csv"), frame.to_csv(tmp_path / "a.tsv", sep="\t"), frame.to_excel(tmp_path / "a.xlsx")
    frame.to_json(tmp_path / "a.json", orient="records"), frame.to_parquet(tmp_path / "a.parquet")
    for name in ("a.csv", "a.tsv", "a.xlsx", "a.json", "a.parquet"):
        found = Read(tmp_path / name)
        assert (found.documents[0]["author"], found.sentences) == ("Smith, Jo", [TEA, "one , two three"]), name


@pytest.mark.slow
def test_folders_and_json_give_typed_metadata(corpus, write, tmp_path):
    table = pa.table({"body": ["one", "two"], "year": [1999, None], "place": ["a b/c", "007"]})
    pq.write_to_dataset(table, tmp_path / "parts", partition_cols=["year", "place"])
    line = '{"text": "2020-03-14", "date": "2020-03-14", "at": "2020-03-14T09:30:00", "id": "12", "no": "2020-13-01"}'
    corpus.ingest(tmp_path / "parts", write("a.jsonl", line))
    assert rows(corpus.sql('SELECT year, place, date, "at", id, no FROM documents ORDER BY doc_id')) == [
        (1999, "a b/c", None, None, None, None),
        (None, "007", None, None, None, None),
        (None, None, datetime.date(2020, 3, 14), datetime.datetime(2020, 3, 14, 9, 30), "12", "2020-13-01"),
    ]


ANTCONC = "#Word Types: 2\n#Word Tokens: 9\n#Search Hits: 0\n1\t5\tstrong\t\n2\t4\ttea\t\n"
WORDS = {("strong",): 5, ("tea",): 4}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("strong\t5\nstrong tea\t3\ntea\t4", WORDS | {("strong", "tea"): 3}),
        ("<s>\t2\n<s> strong\t2\nstrong\t5\nstrong </s>\t1\ntea\t4\n</s>\t2\n", WORDS),
        ("tea\t4\nNew York\t3\n", {("tea",): 4, ("New York",): 3}),
        ("1\t5\tstrong\n2\t4\ttea\n", WORDS),
        (ANTCONC, WORDS),
        ("1 strong 5\n2 tea 4\n2 milk 4\n", WORDS | {("milk",): 4}),
        ("Type\tRank\tFreq\tRange\nstrong\t1\t5\t1\ntea\t2\t4\t1\n", WORDS),
    ],
    ids=range(7),
)
def test_counts_as_srilm_and_antconc_save_them(write, content, expected):
    assert Read(write("a.txt", content), format="counts").counts == expected


@pytest.mark.parametrize("content", ["strong\t5\t2\ntea\t4\t1\n", "1\t5\t2\tstrong tea\n2\t4\t1\thot tea\n"])
def test_an_unclear_count_is_not_guessed(write, content):
    with pytest.raises(CollocError, match="a.counts has numbers in columns .*2 and 3"):
        Read(write("a.counts", content))


@pytest.mark.slow
def test_google_counts_each_token_once(load, write):
    pairs = "strong tea\t1990,5,2\t1991,7,3\nstrong_ADJ tea\t1990,5,2\n_START_ strong\t1990,5,2\n"
    words = "".join(f"{word}\t1990,20,3\n" for word in ("_NOUN_", "strong", "tea", "tea_NOUN", "._."))
    files = [write(f"{n}-00000-of-00589.gz", gzip.compress(text.encode())) for n, text in ((1, words), (2, pairs))]
    assert rows(load(*files).sql("SELECT w1, w2, n12, n FROM collocations")) == [("strong", "tea", 12, 40)]


PENN = "=" * 38 + "\n\n[ The/DT mill/NN ]\nground/VBD\n\n[ 1\\/2/CD ton/NN ]\n./.\n"
TAGGED = {
    "Stanford": ("The_DT strong_JJ tea_NN ._.", ["The strong tea ."], "DT JJ NN ."),
    "slashes": ("and/or_CC a_b_NN 1/2_CD x_NN\n._.", ["and/or a_b 1/2 x", "."], "CC NN CD NN ."),
    "CLAWS": ("<s>\nThe_AT hot_JJ\ntea_NN1 ._.\n</s>\n<s>\nNo_UH\n</s>", ["The hot tea .", "No"], "AT JJ NN1 . UH"),
    "underscores": ("New_York/NP a_b/X c_d/X e_f/X", ["New_York a_b c_d e_f"], "NP X X X"),
    "Penn": (PENN, ["The mill ground 1/2 ton ."], "DT NN VBD CD NN ."),
    "Penn's ends": ("[ It/PRP ]\n./. ''/''\nNo/UH\n=====\nSo/RB", ["It . ''", "No", "So"], "PRP . '' UH RB"),
}


@pytest.mark.parametrize("style", TAGGED)
def test_tagged_text_gives_words_and_tags(write, style):
    text, sentences, tags = TAGGED[style]
    for found in (Read(write("a.pos", text)), Read(write("a.txt", text), format="tagged")):
        assert (found.sentences, found.column("pos")) == (sentences, tags.split())


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        *(("a.txt", text, "tagged") for text, _, _ in TAGGED.values()),
        ("a.txt", "The\tDT\tthe\ntea\tNN\ttea\n.\tSENT\t.", "vertical'` with `columns"),
        ("a.txt", "The\tDT\ntea\tNN\n", "vertical"),
        ("a.txt", '<text id="a">\n<s>\nThe\ntea\n</s>\n</text>\n', "vertical"),
        ("a.xml", '<?xml version="1.0"?>\n<text>\n<s>\nThe\tDT\ntea\tNN\n</s>\n</text>\n', "vertical"),
        ("a.txt", "# global.columns = ID FORM\n1\ttea\n", "conllu"),
        ("a.txt", 'author\ttext\n"Smith, Jo"\t"Well, strong tea."', "tsv"),
        ("a.txt", '"id" "text"\n"1" "a" "tea"', "tsv"),
        ("a.txt", "strong\t5\nstrong tea\t3\ntea\t4", "counts"),
        ("a.txt", ANTCONC, "counts"),
        ("page", "<!DOCTYPE html>\n<p>tea", "html"),
        ("a.txt", '<?xml version="1.0"?><p>tea</p>', "xml"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\ntea", "srt"),
    ],
    ids=range(18),
)
def test_annotated_text_is_not_counted_as_prose(write, name, content, format):
    with pytest.raises(CollocError, match=f"{name} looks like .* Give `format='{format}"):
        Read(write(name, content))


@pytest.mark.parametrize(
    "text",
    [
        "ANN:\tHello there.\nBOB:\tHello.\nCAL:\tBye.\n",
        "\tOne\n\tTwo\n\tThree\n",
        "snake_case and_more of_these here_too",
        "X<IS_ONE>, C<IS_TWO> X<IS_THREE>, C<IS_FOUR>",
        "==========\nA title\n==========\n[ and/or ]",
        "<unclear> said\nthe\nman\n",
        '"Read the" "text" he said',
    ],
)
def test_prose_is_not_mistaken_for_them(write, text):
    assert Read(write("a.txt", text)).tokens == Read(write("a.txt", text), format="text").tokens != []


def test_conllu_plus_is_read_by_its_first_line(write):
    text = "# global.columns = ID FORM UPOS HEAD PARSEME:MWE\n1\tgive\tVERB\t0\t1:VPC\n2\tup\tADP\t1\t_\n"
    expected = [("give", "VERB", None, "1:VPC"), ("up", "ADP", -1, None)]
    assert Read(write("a.cupt", text)).column("word", "pos", "head", "parseme_mwe") == expected
    text = "# global.columns = FORM LEMMA\n# text = # teas\n#\t#\nteas\ttea\n\nNo\tno\n"
    found = Read(write("a.conllup", text))
    assert (found.sentences, found.column("lemma")) == (["# teas", "No"], ["#", "tea", "no"])


@pytest.mark.parametrize("block", [1, 10**6])
def test_cwbs_markup_is_no_token(write, monkeypatch, block):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", block)
    monkeypatch.setattr("duckdb_colloc.readers.inputs.decoding._READ_BYTES", min(block * 4, 1000))
    text = (
        "<text>\n<text_id one>\n<text_url http://a?b=c d>\n<!-- a <b>\n\ncomment -->\nstrong\n<ne_type drink>\ntea\n"
        "</ne_type>\n<s/>\nmilk\n</text_url>\n</text_id>\n</text>\n<text_id two>\nsugar\n</text_id>\n"
    )
    found = Read(write("a.vrt", text))
    assert (found.sentences, found.column("ne_type")) == (["strong tea", "milk", "sugar"], [None, "drink", None, None])
    assert found.documents == [{"name": "one", "id": "one", "url": "http://a?b=c d"}, {"name": "two", "id": "two"}]
    with pytest.raises(CollocError, match="line 2: the comment never ends"):
        Read(write("a.vrt", "a\n<!-- b\nc\n"))


UDPIPE = """\
"","doc_id","paragraph_id","sentence_id","sentence","token_id","token","lemma","upos","head_token_id","dep_rel"
"1","d1",1,1,"del té","1-2","del",NA,NA,NA,NA
"2","d1",1,1,"del té","1","de","de","ADP","3","case"
"3","d1",1,1,"del té","2","el","el","DET","3","det"
"4","d1",1,1,"del té","3","té","té","NOUN","0","root"
"5","d2",1,1,"NA","1","NA","NA","X","0","root"
"""
SPACYR = """doc_id,sentence_id,token_id,token,lemma,pos,head_token_id,dep_rel
d1,1,1,de,de,ADP,4.0,case\nd1,1,2, el, el, DET,4.0,det\nd1,1,3," "," ",SPACE,2.0,dep\nd1,1,4,té,té,NOUN,4.0,root
d2,1,1,NA,NA,X,,root
"""


@pytest.mark.parametrize("table", [UDPIPE, SPACYR], ids=["udpipe", "spacyr"])
def test_a_table_of_tokens(write, table):
    found = Read(write("a.csv", table))
    assert (found.documents, found.sentences) == ([{"name": "d1"}, {"name": "d2"}], ["de el té", "NA"])
    assert found.column("lemma", "pos", "head", "deprel") == [
        ("de", "ADP", 2, "case"),
        ("el", "DET", 1, "det"),
        ("té", "NOUN", None, "root"),
        ("NA", "X", None, "root"),
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_tokens_that_look_like_formulas_come_back_from_our_own_output(tmp_path, name):
    words = ["--", "=", "'s", "@jo", "007", "TRUE"]
    table = pa.table({"doc_id": [1] * 6, "sentence_id": [1] * 6, "position": range(6), "word": words, "lemma": words})
    Destination(None, str(tmp_path / name)).write(table)
    assert Read(tmp_path / name).column("word", "lemma") == list(zip(words, words, strict=True))


def test_other_columns_describe_the_document_or_the_token(write):
    found = Read(write("a.csv", "doc_id,word,year,entity\nb,strong,1999,\na,milk,2000,\nb,tea,1999,DRINK\n"))
    assert (found.sentences, found.column("entity")) == (["strong tea", "milk"], [None, "DRINK", None])
    assert found.documents == [{"name": "b", "year": "1999"}, {"name": "a", "year": "2000"}]


def test_a_missing_token_makes_no_false_neighbours(write, caplog):
    found = Read(write("a.csv", "sentence_id,position,word,head\n1,1,cup,\n1,3,hot,4\n1,4,tea,2\n"))
    assert (found.sentences, found.column("head")) == (["cup", "hot tea"], [None, 1, None])
    assert "lacks tokens in 1 place" in caplog.text
    with pytest.raises(CollocError, match="line 3: another row has the same"):
        Read(write("a.csv", "sentence_id,position,word\n1,1,cup\n1,1,tea\n"))


@pytest.mark.parametrize("text", ["doc_id,sent_id,text,tag\n1,1,喝茶,a\n1,2,买茶,a\n", "doc_id,word\n1,a b\n1,c d\n"])
def test_a_table_of_sentences_is_still_one(write, text):
    assert len(Read(write("a.csv", text)).documents) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.parquet", "a.csv", "a.json"])
def test_our_own_tokens_come_back_in_any_order(load, tmp_path, monkeypatch, name):
    monkeypatch.setattr("duckdb_colloc.readers.tables.rows.CHUNK_ROWS", 7000)
    monkeypatch.setattr("duckdb_colloc.readers.tables.token_tables.BATCH_TOKENS", 3001)
    query = "SELECT doc_id, sentence_id, position, word, lemma, pos, head, deprel, xpos, feats FROM tokens ORDER BY"
    corpus = load(data_file("en_ewt-ud-dev.conllu"))
    expected = corpus.sql(f"{query} position")
    corpus.sql(f"COPY ({query} hash(position)) TO '{tmp_path / name}'")
    assert load(tmp_path / name).sql(f"{query} position") == expected
    assert value(load(expected), "SELECT count(*) FROM documents") == max(expected["doc_id"].to_pylist())
