"""Copies and repeated passages, in texts that are written out."""

import pytest
from exploring import column, hits_on, page_of

import duckdb_colloc

pytestmark = pytest.mark.slow

STORY = "One day a fox saw some grapes high on a wall, and could not reach them at all."
FOOTER = " All rights in this text are kept by the people who wrote it."


def test_copies_are_listed_counted_once_and_lead_to_their_text(new_file, write, explore):
    texts = {"a": STORY + FOOTER, "b": STORY + FOOTER, "c": "Quite another tale is told here of a crow." + FOOTER}
    with duckdb_colloc.connect(new_file(None, *(write(f"{name}.txt", text) for name, text in texts.items()))) as corpus:
        client = explore(corpus)
        copies = page_of(client, "/duplicates")
        assert [name.rpartition("/")[2] for name in column(copies, "name")] == ["a.txt", "b.txt"]
        assert column(copies, "shared") == ["100.0", "100.0"]
        links = copies.xpath("//table//a/@href")
        assert ["grapes" in page_of(client, link).text_content() for link in links] == [True] * 3
        counts = page_of(client, "/duplicates?of=passages").xpath("//a[@data-column = 'copies']")
        assert [int(count.text) for count in counts] == [hits_on(page_of(client, one.get("href"))) for one in counts]
        assert [count.text for count in counts] == ["3", "2"]
        assert [hits_on(page_of(client, f"/search?q=rights&repeats={how}")) for how in ("keep", "once")] == [3, 1]
