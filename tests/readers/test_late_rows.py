"""A table is read the same wherever its odd row stands, and in either of Excel's two standards."""

import csv
import datetime
import io
import random

import pytest
from bare_reading import as_xlsx, parts_of, tarred, zipped

from duckdb_colloc import CollocError
from duckdb_colloc.readers.formats import FORMATS
from duckdb_colloc.readers.inputs.archives import unpacked
from duckdb_colloc.readers.inputs.files import File
from duckdb_colloc.readers.items import Header


def cells_of(path, kind):
    header = Header(lambda names: "text" in names)
    chunks = (rows for file in unpacked(File(str(path), "")) for rows in FORMATS[kind].read_rows(file, None, header))
    return [list(row.values()) for rows in chunks for row in rows.table.to_pylist()]


@pytest.mark.parametrize("names", [["text"], ["id", "text"], ["text", "id"]], ids="+".join)
def test_what_pythons_csv_writes_comes_back(write, monkeypatch, names):
    monkeypatch.setattr("duckdb_colloc.readers.inputs.rereading._HELD_BYTES", 100)
    for odd in ("one\ntwo", "one\n\ntwo\n", "one\ttwo", 'say "no"', '"no"', 'a "b\nc" d'):
        for place in (0, 999, 1200):
            table = [["é"] * len(names) for _ in range(1201)]
            table[place][names.index("text")] = odd
            csv.writer(out := io.StringIO(), delimiter="\t").writerows([names, *table])
            assert cells_of(write("a.tsv", out.getvalue()), "tsv") == table
        assert cells_of(write("a.tar", tarred({"a.tsv": out.getvalue()})), "tsv") == table


@pytest.mark.parametrize("seed", range(4))
def test_a_late_bare_quote_makes_all_quotes_text(write, seed):
    texts = ['"Yes"', '"No', 'said he."', '"', "plain", 'a "" b']
    table = [[str(n), text] for n, text in enumerate(['"Yes"'] * 1100 + random.Random(seed).sample(texts, 6))]
    assert cells_of(write("a.tsv", "\n".join(map("\t".join, [["id", "text"], *table]))), "tsv") == table


def test_a_late_backslash_is_an_escape(write):
    assert cells_of(write("a.tsv", "id\ttext\n" + "1\ta\n" * 1200 + '2\t"a \\"b\\""'), "tsv")[-1] == ["2", 'a "b"']


def test_a_space_after_each_comma_hides_no_quote(write):
    assert cells_of(write("a.csv", 'id, text\n1, "a, b"\n2, "c"'), "csv") == [["1", "a, b"], ["2", "c"]]


def test_late_ngrams_are_not_taken_for_words(reusable, write):
    lines = [f"w{n}\t5" for n in range(1100)] + [f"w{n} w1\t2" for n in range(1100)]
    with pytest.raises(CollocError, match="line 1101: words give way to phrases"):
        reusable.ingest(write("a.counts", "\n".join(lines)))


def test_a_strict_workbook_gives_its_rows(write):
    parts = parts_of(as_xlsx([["text", "day", "n"], ["tea", datetime.date(2020, 3, 14), 1234567890123456]]))
    for usual, strict in {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
        b"><v>43904<": b' t="d"><v>2020-03-14<',
    }.items():
        assert any(usual in part for part in parts.values())
        parts = {name: part.replace(usual, strict) for name, part in parts.items()}
    assert cells_of(write("a.xlsx", zipped(parts)), "xlsx") == [["tea", "2020-03-14", "1234567890123456"]]


def test_a_stray_cell_far_away_is_refused_at_once(write):
    parts = parts_of(as_xlsx([["text"], ["tea"]]))
    sheet = parts["xl/worksheets/sheet1.xml"].replace(b'r="A2"', b'r="XFD1048576"')
    with pytest.raises(CollocError, match="over the limit .* stray cell"):
        cells_of(write("a.xlsx", zipped(parts | {"xl/worksheets/sheet1.xml": sheet})), "xlsx")
