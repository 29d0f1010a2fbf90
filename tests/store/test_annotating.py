"""`annotate` works on the stored text, and an older corpus is cut again when it changes."""

import os

import pytest
from helpers import cli, pair_counts, rows, sentences_of, value

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.database.catalog import statement
from duckdb_colloc.store import recutting

MODEL = "en_core_web_sm"
FRENCH = (
    "Les enfants étaient dans les jardins de l'empereur, et ils n'avaient pas vu les chevaux qui venaient de la ville."
)
TALK = "ANN: I don't know. The well-known dogs were running home.\nBOB: “They can’t,” said Jane Smith in New York.\n"
TOKENS = "SELECT word, lemma, pos, deprel, head - position FROM tokens ORDER BY position"
SPANS = """
    SELECT kind, speaker, string_agg(word, '' ORDER BY position) FROM spans
    JOIN tokens ON position BETWEEN first_position AND last_position GROUP BY kind, speaker, first_position ORDER BY ALL
"""
TEXTS = "SELECT doc_id, name, text FROM document_texts JOIN documents USING (doc_id) ORDER BY doc_id"


@pytest.fixture
def corpus(new_file):
    with duckdb_colloc.connect(new_file()) as corpus:
        yield corpus


@pytest.mark.slow
def test_lemmas_are_named_added_and_inherited(corpus, write):
    corpus.ingest(path := write("a.txt", FRENCH))
    with pytest.raises(CollocError, match="duckdb-colloc annotate DB lemmas"):
        corpus.search("{cheval}")
    assert rows(corpus.annotate("lemmas"), "documents") == [(1,)]
    assert rows(corpus.search("{cheval}"), "node") == [("chevaux",)]
    assert rows(corpus.ingest(path, annotate="lemmas"), "action") == [("unchanged",)]
    corpus.ingest(write("a.txt", FRENCH + " Les yeux."), texts="Nous allons.")
    assert rows(corpus.search("{œil}|{aller}"), "node") == [("yeux",), ("allons",)]
    assert "simplemma" in corpus.info(methods=True)["methods"][0].as_py()


@pytest.mark.slow
def test_annotations_that_came_with_the_text_stay(corpus, write, caplog):
    corpus.ingest(write("a.conllu", "1\tdogs\tOWN\tX\t_\t_\t0\troot\t_\t_\n\n"), language="en")
    with pytest.raises(CollocError, match="finds no document.*Nothing was changed"):
        corpus.annotate("lemmas")
    corpus.ingest(texts="cats/TAG", format="tagged", annotate="lemmas")
    corpus.ingest(texts=["Mice run but cannot fly", "chevaux"], format="tokenized")
    corpus.ingest(texts=FRENCH)
    assert rows(corpus.annotate(MODEL), "documents") == [(2,)]
    found = rows(corpus.sql(TOKENS))
    assert [row[:3] for row in found[:2]] == [("dogs", "OWN", "X"), ("cats", "cat", "TAG")]
    assert [row[0] for row in found[2:7]] == ["Mice", "run", "but", "cannot", "fly"]
    assert found[2][1:] == ("mouse", "NOUN", "nsubj", 1)
    assert found[-3][:3] == ("la", "le", None)
    assert "Left as they were: 3 documents" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(("text", "language", "message"), [("w1 w2", None, "`language`"), ("猫が走った", "ja", "ja")])
def test_lemmas_need_a_dictionary(corpus, text, language, message):
    corpus.ingest(texts=text, language=language)
    with pytest.raises(CollocError, match=message):
        corpus.annotate("lemmas")
    assert corpus.info()["annotations"][0].as_py() == []


@pytest.mark.slow
def test_a_pipeline_gives_what_an_ingest_would_and_keeps_the_rest(corpus, new_file, write, tmp_path, monkeypatch):
    path, about = write("talk.txt", TALK), write("about.csv", "speaker,age\nANN,31\nBOB,40")
    corpus.ingest(path, format="transcript", metadata=about)
    with duckdb_colloc.connect(new_file(None, path, format="transcript", annotate=MODEL, entities=True)) as direct:
        expected = rows(direct.sql(TOKENS)), rows(direct.sql(SPANS)), pair_counts(direct)
    texts, [line] = rows(corpus.sql(TEXTS)), corpus.search("said").to_pylist()
    os.remove(path)
    monkeypatch.setattr(recutting, "ROUND_TOKENS", 7)
    corpus.annotate(MODEL, entities=True)
    assert (rows(corpus.sql(TOKENS)), rows(corpus.sql(SPANS)), pair_counts(corpus)) == expected
    assert rows(corpus.sql(TEXTS)) == texts
    assert value(corpus, "SELECT sum(speaker_age) FROM spans") == 71
    sheet = "SELECT 1 AS line, $ref AS ref, $left AS left_context, 'said' AS node, $right AS right_context, 'x' AS code"
    query = f"WITH sheet AS ({sheet}) SELECT state FROM placed_lines('sheet')"
    assert value(corpus, query, ref=line["ref"], left=line["left_context"], right=line["right_context"]) == "same"


@pytest.mark.slow
def test_the_command_can_leave_out_the_parser_and_new_text_follows(new_file):
    path = new_file(None, texts="The dogs were running. They ran home.")
    done = cli("annotate", path, MODEL, "--no-parser")
    assert f"Annotated 1 document with {MODEL}" in done.stderr
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(texts="It rains.")
        assert rows(corpus.sql("SELECT count(pos), count(deprel), max(sentence_id) FROM tokens")) == [(12, 0, 3)]


@pytest.mark.slow
def test_new_text_in_another_language_is_not_given_to_the_corpuss_pipeline(corpus, caplog):
    corpus.ingest(texts="The dogs were running.", annotate=MODEL)
    corpus.ingest(texts=[FRENCH, "It rains."])
    query = "SELECT count(pos) > 0 FROM tokens GROUP BY doc_id ORDER BY doc_id"
    assert rows(corpus.sql(query)) == [(True,), (False,), (True,)]
    assert rows(corpus.search("empereur"), "node") == [("empereur",)]
    assert "1 new document in another language" in caplog.text


@pytest.mark.slow
def test_an_upgrade_knows_the_tokens_that_a_file_marked(corpus, write):
    corpus.ingest(write("a.xml", "<TEI><text><s><w>北京</w><w>大学生</w></s></text></TEI>"), texts="我，")
    corpus.connection.execute(f"DROP TABLE _languages; {statement('migrations/to_format_4_rules')}")
    assert rows(corpus.sql("SELECT cut_as FROM _languages ORDER BY doc_id")) == [(None,), ("?",)]


@pytest.mark.slow
@pytest.mark.parametrize("change", [lambda one: one.ingest(texts="Yes"), lambda one: one.annotate("lemmas")])
def test_an_older_corpus_keeps_its_tokens_until_it_changes(corpus, change):
    """Its documents are as the migration leaves them: cut by the common rules, and Chinese into characters."""
    corpus.ingest(texts=FRENCH, language="en")
    corpus.ingest(texts="我们学习中文", tokenizer=list, language="zh")
    corpus.connection.execute("""
        UPDATE _documents SET language = 'fr' WHERE doc_id = 1;
        UPDATE _languages SET language = if(doc_id = 1, 'fr', 'zh'), cut_as = if(doc_id = 1, '', '?')
    """)
    texts = rows(corpus.sql(TEXTS))
    assert [len(corpus.search(typed)) for typed in ("empereur", "l'empereur", "学习")] == [0, 1, 1]
    change(corpus)
    assert [len(corpus.search(typed)) for typed in ("empereur", "l'empereur", "学习")] == [1, 1, 1]
    assert ["我们", "学习", "中文"] in sentences_of(corpus)
    assert pair_counts(corpus)["l'", "empereur"] == (1, 1)
    assert rows(corpus.sql(TEXTS))[:2] == texts


@pytest.mark.slow
@pytest.mark.parametrize("old", ["format_1", "format_2", "format_3"])
def test_a_file_of_an_earlier_release_can_be_annotated(request, old):
    with duckdb_colloc.connect(request.getfixturevalue(old)) as corpus:
        texts, unspaced = rows(corpus.sql(TEXTS)), corpus.info()["documents_without_spacing"]
        corpus.annotate(MODEL)
        assert value(corpus, "SELECT count(*) - count(lemma) FROM tokens WHERE word = 'fox'") == 0
        assert corpus.info()["documents_without_spacing"] == unspaced
        assert rows(corpus.sql(TEXTS)) == texts


@pytest.mark.slow
def test_a_pipeline_that_cuts_new_text_cuts_the_earlier_text_of_its_language(corpus, write):
    corpus.ingest(path := write("a.txt", "We don't know what they have done with the money."), texts=FRENCH)
    corpus.ingest(texts="They don't care about the people.", annotate=MODEL)
    assert rows(corpus.sql("SELECT word, freq FROM word_counts WHERE word LIKE '%n''t'")) == [("n't", 2)]
    assert rows(corpus.sql("SELECT n12, docs FROM bigram_counts WHERE w2 = 'n''t'")) == [(2, 2)]
    tagged = "SELECT bool_or(pos IS NOT NULL) FROM tokens GROUP BY doc_id ORDER BY doc_id"
    assert rows(corpus.sql(tagged)) == [(True,), (False,), (True,)]
    assert rows(corpus.ingest(path), "action") == [("unchanged",)]
