"""JSON documents, posts, workbooks and lists of files, as sites and people export them."""

import json

import pytest
from bare_reading import Read, as_xlsx
from helpers import rows

from duckdb_colloc import CollocError

POSTS = [{"id": 1, "text": "strong tea"}, {"id": 2, "text": "weak milk"}]
NESTED = {
    "jq": "\n".join(json.dumps(post, indent=2) for post in POSTS),
    "a page": json.dumps({"data": POSTS, "includes": {"tweets": [{"text": "quoted"}]}, "meta": {"n": 2}}, indent=1),
    "pages": "\n".join(json.dumps({"data": [post]}) for post in POSTS),
    "archive": json.dumps(
        [{"tweet": {"id": x["id"], "full_text": x["text"], "tags": [{"text": "no"}]}} for x in POSTS]
    ),
    "search hits": json.dumps({"hits": {"hits": [{"id": x["id"], "_source": {"Body": x["text"]}} for x in POSTS]}}),
    "speeches": json.dumps({"speeches": [post | {"speaker": "Jo", "date": "2020-01-02"} for post in POSTS]}),
    "an answer": json.dumps({"message": "ok", "results": POSTS}),
    "by key": json.dumps({"a": POSTS[0], "b": POSTS[1]}),
    "Telegram": json.dumps({"name": "Chat", "messages": [POSTS[0], {"id": 2, "text": ["weak ", {"text": "milk"}]}]}),
    "Reddit": json.dumps(
        {"children": [{"data": {"id": 1, "selftext": "strong tea"}}, {"data": {"id": 2, "body": "weak milk"}}]}
    ),
    "hashtags": "\n".join(
        json.dumps({"id": x["id"], "full_text": x["text"], "tags": [{"start": 0, "text": "tea"}]}) for x in POSTS
    ),
    "entities": "\n".join(json.dumps(post | {"spans": [{"start": 0, "text": "tea"}]}) for post in POSTS),
}


@pytest.mark.parametrize("kind", NESTED)
def test_a_nested_text_is_found(write, kind):
    found = Read(write("a.json", NESTED[kind]))
    assert found.texts == ["strong tea", "weak milk"]
    assert [(one["name"], one["id"]) for one in found.documents] == [("a.json#1", 1), ("a.json#2", 2)]


@pytest.mark.parametrize("column", ["post.words", "words"])
def test_a_nested_text_may_be_chosen(write, column):
    record = {"text": "no", "post": {"words": "strong tea"}}
    assert Read(write("a.json", json.dumps(record, indent=1)), text_column=column).texts == ["strong tea"]


@pytest.mark.parametrize(
    "record",
    [{"id": 1, "things": [{"a": "b"}]}, {"data": [{"context": "word " * 30, "answers": [{"text": "word"}]}], "n": 1}],
)
def test_braces_are_never_text_and_a_lesser_field_is_not_taken_for_it(write, record):
    with pytest.raises(CollocError, match="`text_column`"):
        Read(write("a.json", json.dumps(record)))


def test_an_entity_in_a_post_is_its_character(write):
    path = write("a.csv", "id,text\n1,tea &amp; cake &amp;gt; caf&#233;&#x2019;s &amp;c. R&D; a&copy=1")
    assert Read(path).texts == ["tea & cake > café’s &c. R&D; a&copy=1"]
    assert Read(path, format="text", text_column="text").texts[0].startswith("tea &amp; cake")


def test_every_sheet_with_the_text_column_is_read(write, caplog):
    codebook = [["variable", "meaning"], ["text", "what was said"], ["year", "when"]]
    book = as_xlsx(codebook, [["year", "text"], [1999, "one"]], [["A title"], ["Text", "by"], ["two", "Jo"]])
    found = Read(write("a.xlsx", book))
    assert found.texts == ["one", "two"]
    assert found.documents == [
        {"name": "a.xlsx#1", "year": "1999", "sheet": "Sheet2"},
        {"name": "a.xlsx#2", "by": "Jo", "sheet": "Sheet3"},
    ]
    assert "only 'Sheet2', 'Sheet3' are read" in caplog.text
    assert Read(write("a.xlsx", as_xlsx([["answer"], ["one"]], [["answer"], ["two"]]))).texts == ["one", "two"]


@pytest.mark.parametrize(("ending", "is_given"), [(".txt", False), ("", False), (".txt", True)])
def test_a_table_whose_text_column_names_the_files_is_metadata(corpus, write, ending, is_given):
    write("in/a.txt", "strong tea"), write("in/b.txt", "weak milk")
    table = write("in/about.csv", f"ID,Text,Year\n7,a{ending},1999\n8,b{ending},2000\n")
    corpus.ingest(table.parent, metadata=table if is_given else None)
    assert rows(corpus.sql("SELECT name, year FROM documents ORDER BY name")) == [("a.txt", 1999), ("b.txt", 2000)]


def test_such_a_table_alone_is_no_corpus(write):
    with pytest.raises(CollocError, match="Give it as `metadata`"):
        Read(write("a.csv", "Text,Year\na.txt,1999\nb.txt,2000\n"))


def test_a_count_is_never_rounded(write):
    assert Read(write("a.csv", f"word,count\ntea,{2**53}")).counts == {("tea",): 2**53}
    with pytest.raises(CollocError, match="is not a count"):
        Read(write("a.csv", f"word,count\ntea,{2**53 + 1}"))
