"""The attributes of spans are picked, grouped by and shown as metadata is."""

import pytest
from exploring import page_of

import duckdb_colloc

TALK = "ANN: I told you.\nBOB: You did not.\nANN: I did, you know.\n"


@pytest.mark.slow
def test_a_speaker_can_be_picked_and_shown(new_file, write, explore):
    with duckdb_colloc.connect(new_file(None, write("a.transcript", TALK), write("b.txt", "And you?"))) as corpus:
        client = explore(corpus)
        lines = page_of(client, "/search?q=you&in.speaker=ANN&show=speaker").xpath("//a[@class='line']")
        assert [" ".join(line.text_content().split()) for line in lines] == [
            "ANN I told you. You did not. I did, you know.",
            "ANN I told you. You did not. I did, you know.",
        ]
        assert [len(line.find_class("break")) for line in lines] == [2, 2]
        overview = page_of(client, "/?in.speaker=BOB")
        assert overview.xpath("//input[@name='in.speaker'][@type='checkbox']/@value") == ["ANN", "BOB"]
        assert overview.get_element_by_id("field-in-speakers").text_content().strip() == "speaker: BOB"
        documents = overview.get_element_by_id("documents").text_content()
        assert ("a.transcript" in documents, "b.txt" in documents) == (True, False)
