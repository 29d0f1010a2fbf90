import subprocess
import sys

import pytest
from helpers import ROOT

from duckdb_colloc.readers.formats import FORMATS, format_of
from duckdb_colloc.readers.inputs.files import File
from duckdb_colloc.readers.items import Options


def test_the_names_are_listed_without_a_heavy_import():
    script = (
        "import sys; from duckdb_colloc.readers.formats import FORMATS; "
        "print(*FORMATS, *{'numpy', 'pyarrow', 'duckdb'} & set(sys.modules))"
    )
    listed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stdout
    documents, tables = (
        "html xml docx odt epub pdf srt vtt chat elan transcript tmx xliff",
        "csv tsv xlsx jsonl parquet counts google-books",
    )
    assert listed == f"text tokenized tagged conllu vertical {documents} {tables}\n"


def test_each_format_has_a_module_and_is_in_the_manual():
    modules = {path.stem for path in (ROOT / "duckdb_colloc/readers/formats").glob("[a-z]*.py")}
    assert {entry.module for entry in FORMATS.values()} == modules
    manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    for name, entry in FORMATS.items():
        assert all(f"{word}`" in manual for word in (name, *entry.extensions)), name


@pytest.mark.parametrize(
    ("path", "options", "expected"),
    [
        ("notes", Options(), "text"),
        ("a.VERT.gz", Options(), "vertical"),
        ("in/googlebooks-eng-all-2gram.csv", Options(), "google-books"),
        ("googlebooks-eng/a.csv", Options(), "csv"),
        ("in/2-00000-of-00589.gz", Options(), "google-books"),
        ("2-00000-of-00589.parquet", Options(), "parquet"),
        ("a.html", Options("text"), "text"),
        ("a.csv", Options("tokenized"), "tokenized"),
        ("a.csv", Options("tokenized", text_column="body"), "csv"),
        ("a.csv", Options("tsv", text_column="body"), "tsv"),
        ("a.csv", Options("counts"), "csv"),
        ("a.pq", Options("tagged"), "parquet"),
        ("a.txt", Options("counts"), "counts"),
        ("a.counts", Options("tokenized", text_column="body"), "tokenized"),
    ],
)
def test_a_named_format_wins_unless_it_describes_the_cells_of_a_table(path, options, expected):
    assert format_of(File(path, path), options) == expected
