import bz2
import datetime
import gzip
import json
import lzma
import tarfile
import unicodedata

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from bare_reading import Read
from helpers import data_file, rows, sentences_of, value

from duckdb_colloc import CollocError

TEXT = "Un café noir.\n\nDeux, thés\nverts"
SENTENCES = [["Un", "café", "noir", "."], ["Deux", ",", "thés", "verts"]]
CSV = 'year,text\n1851,Un café noir.\n1852,"Deux, thés\nverts"\n'
JSONL = '{"text": "Un café noir."}\n\n{"Text": "Deux, th\\u00e9s\\r\\nverts", "tags": {"a": 1}}\n'
CONLLU = "".join(
    "".join(f"{n}\t{word}\t_\tX\t_\t_\t0\troot\t_\t_\n" for n, word in enumerate(sentence, 1)) + "\n"
    for sentence in SENTENCES
)
SAMPLES = {
    "a.txt": TEXT,
    "a.csv": CSV,
    "a.jsonl": JSONL,
    "a.conllu": CONLLU,
    "a.tok": "Un café noir .\nDeux , thés verts\n",
    "a.tagged": "Un/D café/N noir/A ./.\nDeux/D ,/, thés/N verts/A\n",
    "a.vrt": "<text>\n<s>\nUn\ncafé\nnoir\n.\n</s>\n<s>\nDeux\n<g/>\n,\nthés\nverts\n</s>\n</text>\n",
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf16le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf16be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines at the ends": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_way_of_saving_gives_the_same_tokens(load, write, name):
    paths = [write(f"{saving}/{name}", save(SAMPLES[name])) for saving, save in SAVINGS.items()]
    compressors = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}
    compressors["zst"] = lambda data: pa.compress(data, "zstd", asbytes=True)
    paths += [write(f"{name}.{kind}".upper(), pack(SAMPLES[name].encode())) for kind, pack in compressors.items()]
    assert sentences_of(load(*paths)) == SENTENCES * len(paths)


TABLES = {
    "semicolons.csv": 'year;TEXT\n1851;Un café noir.\n1852;"Deux, thés\nverts"\n',
    "empty_rows.csv": CSV.replace("\n1852", "\n\n,\n1852"),
    "title.csv": "Letters, as found\n\n" + CSV,
    "padded_title.csv": "Letters,\n" + CSV.replace("text", "body"),
    "hinted.csv": "sep=;\nyear;body\n1851;Un café noir.\n1852;Deux, thés verts\n",
    "one_column.csv": 'body\nUn café noir.\n"Deux, thés verts"\n',
    "index.csv": ',body\n0,Un café noir.\n1,"Deux, thés verts"\n',
    "plain.tsv": "year\ttext\n1851\tUn café noir.\n1852\tDeux, thés verts\n",
    "quoted.tsv": 'year\ttext\n1851\tUn café noir.\n1852\t"Deux, thés\nverts"\n',
    "array.json": json.dumps([{"text": "Un café noir."}, {"text": "Deux, thés verts"}], indent=1),
}


def test_tables_as_people_save_them(load, write):
    assert sentences_of(load(*(write(*table) for table in TABLES.items()))) == SENTENCES * len(TABLES)


def test_a_bare_quote_in_tsv_swallows_no_rows(load, write):
    corpus = load(write("a.tsv", 'id\ttext\n1\t" one\n2\ttwo "\n3\t"a ""b"""\n'))
    assert sentences_of(corpus) == [['"', "one"], ["two", '"'], ["a", '"', "b", '"']]


def test_python_objects(load, tmp_path):
    columns = {"body": ["Un café noir.", "Deux, thés verts"], "n": [1, 2], "words": [3, 3]}
    pq.write_table(pa.table(columns), tmp_path / "a[1].parquet")
    frame = pd.DataFrame(columns, index=["x", "y"])
    inputs = [tmp_path / "a[1].parquet", pa.table(columns), frame, frame["body"], frame.astype({"body": "category"})]
    inputs += [pl.DataFrame(columns), pl.Series(columns["body"]), pl.DataFrame(columns).cast({"body": pl.Categorical})]
    inputs += [SENTENCES, [SENTENCES], iter(SENTENCES), pa.table({"text": SENTENCES})]
    assert sentences_of(load(*inputs, texts={"mine": TEXT})) == SENTENCES * (len(inputs) + 1)


@pytest.mark.slow
def test_metadata_is_typed_and_widens_without_loss(corpus, write):
    header = 'text,year,day,zip,word,"x""; DROP TABLE _words; --"\n'
    corpus.ingest(write("a.csv", header + "a b,1851,1851-02-03,007,w,1.5\nc,,,,,2\n"))
    first = corpus.sql("SELECT * EXCLUDE (source_file) FROM documents ORDER BY doc_id").to_pylist()[0]
    assert list(first.values()) == [1, "a.csv#1", 1851, datetime.date(1851, 2, 3), "007", "w", 1.5]
    assert list(first)[-2:] == ["meta_word", 'x"; DROP TABLE _words; --']
    corpus.ingest(write("b.csv", "name,text,Year\nlast,d,c. 1900\n"))
    expected = [("a.csv#1", "1851"), ("a.csv#2", None), ("last", "c. 1900")]
    assert rows(corpus.sql("SELECT name, year FROM documents ORDER BY doc_id")) == expected


@pytest.mark.slow
def test_a_metadata_table_joins_by_name(corpus, write, caplog):
    folder = write("texts/a.txt", "one").parent
    write("texts/deep/b.txt", "two"), write("texts/c.txt", "three"), write("texts/.DS_Store", b"\0\0")
    corpus.ingest(folder, metadata=write("texts/about.csv", "genre;file\nnews;a.txt\nverse;b\n"))
    expected = [("a.txt", "news"), ("c.txt", None), ("deep/b.txt", "verse")]
    assert rows(corpus.sql("SELECT name, genre FROM documents ORDER BY name")) == expected
    assert "no row for 1 document" in caplog.text
    corpus.ingest(metadata=pa.table({"name": ["c.txt"], "year": [1900]}))
    assert rows(corpus.subset("year = 1900").sql("SELECT word FROM tokens")) == [("three",)]
    with pytest.raises(CollocError, match="has no header"):
        corpus.ingest(metadata=write("bare.txt", "a.txt news\nc.txt verse\n"))


@pytest.mark.slow
def test_conllu_annotations(corpus, write):
    lines = ["# newdoc id = d1", "1-2\tdel" + "\t_" * 8, "1\tde\tde\tADP\t_\t_\t2\tcase\t_\t_"]
    lines += [
        "2\tel\t_\tDET\t_\t_\t0\troot\t_\t_",
        "2.1\tgap" + "\t_" * 8,
        "",
        "# newdoc",
        "1\t_\t_\tSYM\t_\t_\t_\t_\t_\t_",
    ]
    corpus.ingest(texts="first")
    corpus.ingest(write("a.conllu", "\n".join(lines)))
    assert rows(
        corpus.sql("SELECT name, word, lemma, pos, head FROM tokens JOIN documents USING (doc_id) ORDER BY position")
    ) == [
        ("text1", "first", None, None, None),
        ("d1", "de", "de", "ADP", 3),
        ("d1", "el", None, "DET", None),
        ("a.conllu#2", "_", "_", "SYM", None),
    ]


def test_vertical_attributes_become_metadata_and_token_columns(corpus, write):
    text = '<text id="t" who="A &amp; B">\n<s>\n<\tSYM\n<ne type="per">\nAnn&apos;s\tNP\n</ne>\n</s>\n</text>\n'
    corpus.ingest(write("a.vrt", text), columns="word,pos")
    found = corpus.sql("SELECT name, who, word, pos, ne_type, sentence_id FROM tokens JOIN documents USING (doc_id)")
    assert sorted(rows(found)) == [("t", "A & B", "<", "SYM", None, 1), ("t", "A & B", "Ann's", "NP", "per", 1)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("z.txt", b"a\ncaf\xe9 noir", r"not UTF-8 \(byte 0xE9 on line 2\).*`encoding="),
        ("z.txt", "a b".encode("utf-16-le"), "binary.*utf-16-le"),
        ("z.pptx", "PK", "binary"),
        ("z.txt.gz", gzip.compress(b"a b " * 999)[:-9], "cannot be read"),
        ("z.txt.zst", pa.compress(b"a b " * 999, "zstd", asbytes=True)[:-3], "cannot be read"),
        ("z.parquet", "PAR1", "cannot be read as Parquet"),
        ("z.tagged", "a/X\nb/X c", "line 2: 'c' is not word/TAG"),
        ("z.conllu", "# a\n1\tword", "line 2: CoNLL-U has 10"),
        ("z.conllu", "1\ta\t_\t_\t_\t_\t2\t_\t_\t_", "line 1: the head '2'"),
        ("z.vrt", "<s>\na\tX", "line 2: .*`columns="),
        ("z.csv", 'text,n\na,1\n"b,2\n', "line 3: a quoted cell is broken"),
        ("z.csv", "text,n\na,1\nb,c,2\n", "line 3: the row has 3 cells"),
        ("z.csv", "title,body\na,b\n", "title, body with `text_column`"),
        ("z.csv", "1,some words\n2,more words\n", "no header"),
        ("z.jsonl", '{"text": "a"}\n{"text"', "line 2: this is not JSON"),
        ("z.jsonl", '{"text": "\\ud800"}', "line 1: this JSON cannot be stored"),
        ("z.jsonl", '{"text": 5}', "must be a string"),
        ("z.jsonl", '{"tokens": ["a", "b"], "label": "pos"}', "tokens, label with `text_column`"),
        ("z.json", '{"text": {"0": "a b"}}', "holds columns"),
        ("z.tsv", "id;text\n1;a b\n", "`format='csv'`"),
        ("z.csv", "Item,Frequency\nthe,30\n", "looks like a frequency list"),
        ("z.csv", "text,n\na,1\nb\n", "line 3: the row has 1 cell, not 2. Complete"),
        ("z.counts", "first,second,count\na,b,3\n", "header with other names"),
        ("z.txt", "\n\tThe/at jury/nn said/vbd so/rb ./.\n", "`format='tagged'`"),
        ("z.txt", "# text = Un\n" + CONLLU, "`format='conllu'`"),
        ("z.txt", JSONL, "`format='jsonl'`"),
    ],
    ids=lambda parameter: parameter if isinstance(parameter, str) and len(parameter) < 12 else "",
)
def test_one_bad_file_is_named_and_nothing_is_added(load, write, name, content, message):
    corpus = load(texts="kept")
    write("in/a.txt", "good text")
    with pytest.raises(CollocError, match=f"{name}.*{message}.*Nothing was added"):
        corpus.ingest(write(f"in/{name}", content).parent)
    assert (sentences_of(corpus), value(corpus, "SELECT count(*) FROM documents")) == ([["kept"]], 1)


def test_a_named_encoding(load, write):
    assert sentences_of(load(write("a.txt", TEXT.encode("cp1252")), encoding="windows-1252")) == SENTENCES


@pytest.mark.slow
def test_brown(corpus, tmp_path):
    with tarfile.open(data_file("brown.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    genres = {"metadata": tmp_path / "brown/cats.txt", "metadata_columns": "name,genre"}
    corpus.ingest(tmp_path / "brown/c[a-r][0-9][0-9]", format="tagged", **genres)
    assert rows(corpus.info(), "documents", "sentences", "tokens") == [(500, 57_340, 1_161_192)]
    assert value(corpus, "SELECT count(*) FROM documents WHERE genre = 'news'") == 44


@pytest.mark.parametrize(("name", "sizes"), [("en_ewt", (2_001, 25_147)), ("zh_gsd", (500, 12_665))])
def test_treebanks(load, name, sizes):
    assert rows(load(data_file(f"{name}-ud-dev.conllu")).info(), "sentences", "tokens") == [sizes]


@pytest.mark.slow
def test_the_bundestag_file(corpus):
    lines = data_file("bundestag.vrt").read_text(encoding="utf-8").splitlines()
    corpus.ingest(data_file("bundestag.vrt"), columns=["word", "pos", "lemma"])
    tokens = [tuple(line.split("\t")) for line in lines if "\t" in line]
    assert rows(corpus.sql("SELECT word, pos, lemma FROM tokens ORDER BY position")) == tokens
    assert value(corpus, "SELECT count(*) FROM documents") == sum(line.startswith("<speaker") for line in lines)
    assert value(corpus, "SELECT count(*) FROM documents WHERE party = 'SPD'") == sum('party="SPD"' in x for x in lines)


@pytest.mark.parametrize(
    "text",
    [
        "Chapter/NN One/CD\nThe/DT strong/JJ tea/NN is/VBZ hot/JJ ./.\n",
        "A title\n\nThe_AT strong_JJ tea_NN1 is_VBZ hot_JJ\n",
        "Tea/nn\nis/bez\nhot/jj\n./.\n",
        "Hi/UH !/.",
    ],
)
def test_tagged_text_is_known_whatever_its_first_line(write, text):
    with pytest.raises(CollocError, match="looks like tagged"):
        Read(write("a.txt", text))


@pytest.mark.parametrize("text", ["usr/bin\netc/hosts\nvar/log\nand/or\n", "TCP/IP I/O", "1/2\n3/4\n5/6\n7/8\n"])
def test_slashes_alone_do_not_make_text_tagged(write, text):
    assert Read(write("a.txt", text)).texts == [" ".join(text.split())]
