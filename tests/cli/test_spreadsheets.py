import bz2
import datetime
import gzip
import io
import lzma

import openpyxl
import pyarrow as pa
import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.cli.output import Destination
from duckdb_colloc.output.spreadsheets import write_xlsx


def saved(table, path):
    Destination(None, str(path)).write(table)
    return [[(cell.data_type, cell.value) for cell in row] for row in openpyxl.load_workbook(path).active]


def test_text_stays_text_in_a_workbook(tmp_path):
    words = ["=1+1", "{=A1}", "007", "1-2", "TRUE", "#N/A", "http://example.org", " a ", "<r>&</r>", "<r><t>a</t></r>"]
    assert saved(pa.table({"=w": words}), tmp_path / "a.XLSX") == [[("s", word)] for word in ["=w", *words]]


def test_values_that_excel_cannot_hold_are_text(tmp_path):
    columns = {
        "count": [3, 2**53 + 1],
        "score": [1.5, float("-inf")],
        "day": [datetime.date(2020, 3, 14), datetime.date(1851, 2, 3)],
        "words": [None, ["a", "b"]],
        "flag": [True, False],
    }
    assert saved(pa.table(columns), tmp_path / "a.xlsx")[1:] == [
        [("n", 3), ("n", 1.5), ("d", datetime.datetime(2020, 3, 14)), ("n", None), ("b", True)],
        [("s", "9007199254740993"), ("s", "-inf"), ("s", "1851-02-03"), ("s", '["a", "b"]'), ("b", False)],
    ]


@pytest.mark.parametrize("column", [pa.nulls(2**20), ["a" * 2**15]], ids=["rows", "cell"])
def test_a_result_is_refused_rather_than_cut_off(column):
    with pytest.raises(CollocError, match="Excel's limit"):
        write_xlsx(pa.table({"a": column}), io.BytesIO())


@pytest.mark.parametrize(
    ("ending", "unpack"),
    [
        (".gz", gzip.decompress),
        (".BZ2", bz2.decompress),
        (".xz", lzma.decompress),
        (".zst", lambda packed: pa.input_stream(pa.py_buffer(packed), compression="zstd").read()),
    ],
)
def test_a_file_is_compressed_as_its_name_says(tmp_path, ending, unpack):
    Destination(None, str(path := tmp_path / f"out.tsv{ending}")).write(pa.table({"word": ["thé"], "n": [2]}))
    assert unpack(path.read_bytes()).decode() == "word\tn\nthé\t2\n"
    with pytest.raises(CollocError, match="compressed already"):
        Destination("csv", str(tmp_path / f"out.xlsx{ending}"))


GUARDED = ["--", "=SUM(A1)", "@you", "+1", "'--", "''=", "'tis", "plain"]


@pytest.mark.slow
def test_what_a_csv_guards_is_read_back_as_it_was(run, new_file, tmp_path):
    path = new_file(None, texts=[" ".join(GUARDED)], format="tokenized")
    queries = {
        "list.csv": "SELECT word, freq FROM word_counts",
        "texts.csv": 'SELECT word AS text, word AS "=label" FROM tokens ORDER BY position',
        "gold.csv": "SELECT w1, w2 FROM bigram_counts",
        "stop.csv": "SELECT word FROM tokens WHERE word = '--'",
    }
    for name, query in queries.items():
        assert run("sql", path, query, "-o", name)[0] == 0
    with duckdb_colloc.connect(new_file(None, tmp_path / "list.csv")) as listed:
        assert sorted(listed.sql("SELECT word FROM word_counts")[0].to_pylist()) == sorted(GUARDED)
    with duckdb_colloc.connect(new_file(None, tmp_path / "texts.csv", text_column="text")) as texts:
        query = 'SELECT text, "=label" FROM documents JOIN document_texts USING (doc_id) ORDER BY doc_id'
        assert rows(texts.sql(query)) == list(zip(GUARDED, GUARDED, strict=True))
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert corpus.evaluate(tmp_path / "gold.csv", words_only=False)["true_pairs"][0].as_py() == len(GUARDED) - 1
        assert "--" not in corpus.frequency(stop_words=tmp_path / "stop.csv", words_only=False)["item"].to_pylist()


def test_a_column_that_was_never_guarded_keeps_its_apostrophes(load, write):
    listed = load(write("theirs.csv", "word,freq\n--,3\n'--,2\n"))
    assert dict(rows(listed.sql("SELECT word, freq FROM word_counts"))) == {"--": 3, "'--": 2}
