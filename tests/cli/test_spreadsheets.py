import bz2
import datetime
import gzip
import io
import lzma

import openpyxl
import pyarrow as pa
import pytest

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
