import re
from xml.etree import ElementTree

import pyarrow as pa
import pytest

import duckdb_colloc


@pytest.mark.slow
def test_a_corpus_shows_its_size_and_its_metadata_as_text(new_file, tmp_path):
    markup = '<b title="x">&amp;</b>'
    texts = pa.table({"text": ["Strong tea."] * 7, "year": [1850, *range(1850, 1856)], markup: [markup] * 7})
    path = new_file(tmp_path / "a&b.duckdb", texts)
    with duckdb_colloc.connect(path) as corpus:
        assert repr(corpus) == f"<Corpus {path}: 7 documents, 21 tokens>"
        page = ElementTree.fromstring(corpus._repr_html_())
    assert {element.tag for element in page.iter()} == {"div", "table", "caption", "tr", "th", "td"}
    assert page.findtext("table/caption") == f"Corpus {path}"
    assert {row[0].text: row[1].text for row in page.iter("tr")} == {
        "Documents": "7",
        "Sentences": "7",
        "Tokens": "21",
        "Distinct words": "3",
        "Distinct pairs": "2",
        "year": "1850 (2), 1851 (1), 1852 (1), 1853 (1), 1854 (1), and 1 more",
        markup: f"{markup} (7)",
    }
    assert (corpus._repr_html_(), repr(corpus)) == (None, f"<Corpus {path}, not readable>")


def test_a_subset_shows_how_it_was_chosen_and_its_size(load):
    subset = load([[["a", "b"], ["c"]], [["d"]]]).subset("doc_id < 2", unit="lower")
    assert repr(subset) == "<Subset(where='doc_id < 2', unit='lower') of the corpus in memory>"
    cells = re.findall(r"<t[hd] [^>]*>([^<]*)", subset._repr_html_())
    assert "doc_id &lt; 2" in cells[1]
    assert cells[2:] == ["Documents", "1", "Sentences", "2", "Tokens", "3"]
