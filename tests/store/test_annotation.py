import multiprocessing
import re
import sys
import tarfile

import pyarrow as pa
import pytest
from helpers import cli, data_file, rows, sentences_of, value

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.text.paragraphs import paragraphs

MODEL = "en_core_web_sm"


@pytest.fixture(scope="module")
def nlp():
    import spacy

    return spacy.load(MODEL, exclude=["ner"])


@pytest.mark.parametrize("step", [1, 7, 999])
def test_paragraphs_are_lines_however_the_text_arrives(step):
    text = "\n One\ntwo \n \n\ncom\xad\nmittee cafe\u0301\n\nThey came home. Mr. Lee did not come at all\n\n" + "x" * 31
    pieces = [text[start : start + step] for start in range(0, len(text), step)]
    expected = ["One two", "committee café", "They came home.", "Mr. Lee did not come at all", "x" * 30, "x"]
    spaces, written, to_parse = zip(*paragraphs(pieces, longest=30), strict=True)
    assert list(to_parse) == expected
    assert (spaces, written[1]) == ((2, 2, 2, 1, 2, 0), "com\xadmittee café")


def test_a_pipeline_is_given_our_spelling_and_no_word_glued_to_a_dash():
    given = {
        "opinion.--He’s ﬁne—so,-and ask-”": "opinion. -- He's fine — so, - and ask - ”",
        "well\u2011known -5 U.S.-based a\u200bb": "well-known -5 U.S.-based a b",
        "https://a.org/b--c –": "https://a.org/b--c –",
    }
    assert {text: next(paragraphs([text], 99)).to_parse for text in given} == given


def test_entities_need_a_pipeline(load):
    with pytest.raises(CollocError, match="`entities` needs a spaCy pipeline"):
        load(texts="tea", entities=True)


@pytest.mark.slow
def test_entities_are_spans_on_request_and_a_file_remembers_that(nlp, load, write):
    named = """
        SELECT spans.ne_type, string_agg(word, ' ' ORDER BY position) FROM spans
        JOIN tokens ON position BETWEEN first_position AND last_position WHERE kind = 'ne' GROUP BY ALL ORDER BY 1
    """
    corpus = load(write("a.txt", "It rains.\n\nJane Smith flew to New York."), annotate=MODEL, entities=True)
    assert rows(corpus.sql(named)) == [("GPE", "New York"), ("PERSON", "Jane Smith")]
    corpus.ingest(path := write("a.txt", "She lives in Paris."), replace=True)
    assert rows(corpus.sql(named)) == [("GPE", "Paris")]
    with pytest.raises(CollocError, match="finds no entities"):
        corpus.ingest(path, annotate=nlp, entities=True)


def test_without_spacy_the_error_names_the_extra(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(CollocError, match=r'pip install "duckdb-colloc\[annotate\]"'):
        load(texts="tea", annotate=MODEL)


@pytest.mark.slow
def test_the_annotations_are_spacys_own_on_several_cores(nlp, new_file, write):
    with tarfile.open(data_file("austen_novels.tar.gz")) as archive:
        text = archive.extractfile("austen_novels/emma.txt").read(130_000).decode()
    expected, sentence = [], 0
    with_dashes_apart = re.sub(r"(--+)", r" \1 ", text)
    for doc in nlp.pipe(" ".join(part.split()) for part in with_dashes_apart.split("\n\n") if part.strip()):
        first = len(expected) + 1
        for token in doc:
            sentence += token.is_sent_start
            head = None if token.dep_ == "ROOT" else first + token.head.i
            tags = (token.pos_, token.tag_, str(token.morph) or None)
            expected.append((sentence, token.text, token.lemma_, *tags, head, token.dep_))
    with duckdb_colloc.connect(new_file(), threads=2) as corpus:
        corpus.ingest(write("emma.txt", text), annotate=MODEL, split_on="^CHAPTER")
        query = "SELECT sentence_id, word, lemma, pos, xpos, feats, head, deprel FROM tokens ORDER BY position"
        assert rows(corpus.sql(query)) == expected
        assert rows(corpus.sql("SELECT DISTINCT annotated_by FROM documents")) == [(f"{MODEL} {nlp.meta['version']}",)]
    assert not multiprocessing.active_children()


@pytest.mark.slow
def test_every_kind_of_running_text_is_annotated(nlp, load, write):
    files = {"a.html": "<p>She <b>drank</b> tea.", "a.csv": "text,n\nShe drank tea.,1\n,2\n", "bad.pdf": "%PDF"}
    corpus = load(*(write(*file) for file in files.items()), texts="She drank tea.", annotate=nlp, skip_bad_files=True)
    query = "SELECT v.doc_id, v.lemma, o.word FROM tokens v JOIN tokens o ON o.head = v.position AND o.deprel = 'dobj'"
    assert sorted(rows(corpus.sql(query))) == [(doc_id, "drink", "tea") for doc_id in (1, 2, 4)]
    corpus.ingest(write("a.html", "<p>He ate bread."), replace=True)
    assert value(corpus, "SELECT lemma FROM tokens WHERE word = 'ate'") == "eat"
    corpus.ingest(write("a.html", "<p>He ate bread."), annotate="")
    assert rows(corpus.sql("SELECT annotated_by FROM documents WHERE name = 'a.html'")) == [(None,)]


@pytest.mark.slow
def test_new_text_gets_the_corpus_s_annotation_and_tokens_stay_as_they_are(load, write):
    corpus = load(texts={"first": "She lives in Paris."}, annotate=MODEL, entities=True)
    files = {"a.txt": "He ate bread in Rome.", "b.tok": "They ate", "c.csv": "text\nWe ate figs.\n"}
    paths = [write(*file) for file in files.items()]
    corpus.ingest(*paths, texts={"typed": "I ate."})
    corpus.ingest(texts={"plain": "You ate."}, annotate="")
    query = "SELECT name, lemma, annotated_by IS NOT NULL FROM tokens JOIN documents USING (doc_id) WHERE word = 'ate'"
    assert sorted(rows(corpus.sql(query))) == [
        *(("a.txt", "eat", True), ("b.tok", None, False), ("c.csv#1", "eat", True)),
        *(("plain", None, False), ("typed", "eat", True)),
    ]
    assert value(corpus, "SELECT count(*) FROM spans WHERE ne_type = 'GPE'") == 2
    assert rows(corpus.ingest(paths[0], annotate=MODEL, entities=True), "action") == [("unchanged",)]
    assert rows(corpus.ingest(write("b.tok", "They sat")), "action") == [("replaced",)]


@pytest.mark.slow
def test_a_pipeline_that_is_not_installed_is_named_and_never_loaded(corpus, caplog):
    corpus.ingest(pa.table({"text": ["She sat."]}))
    corpus.connection.execute("ALTER TABLE _documents ADD COLUMN annotated_by VARCHAR DEFAULT 'xx_gone_sm 1.0'")
    corpus.ingest(texts=["He sat."])
    assert "annotate DB xx_gone_sm" in caplog.text


@pytest.mark.slow
def test_a_paragraph_may_be_longer_than_spacys_limit(load):
    import spacy

    blank = spacy.blank("en")
    corpus = load(texts="Strong tea is good. " * (blank.max_length // 20 + 1), annotate=blank)
    assert sentences_of(corpus) == [["Strong", "tea", "is", "good", "."]] * (blank.max_length // 20 + 1)
    assert value(corpus, "SELECT count(lemma) + count(head) FROM tokens") == 0


@pytest.mark.slow
def test_what_cannot_be_annotated_is_refused(nlp, load, write):
    with pytest.raises(CollocError, match="python -m spacy download xx_no_such_sm"):
        load(texts="tea", annotate="xx_no_such_sm")
    with pytest.raises(CollocError, match="a.tok has tokens or counts"):
        load(write("a.tok", "tea"), annotate=nlp)
    with pytest.raises(CollocError, match="not a spaCy pipeline"):
        load(texts="tea", annotate=True)


@pytest.mark.slow
def test_two_commands_give_verbs_and_their_objects(write, tmp_path):
    text = write("a.txt", "She drank tea. He drinks tea.\n\nCHAPTER 2\n\nThey are drinking tea. We ate bread.")
    assert not cli("ingest", tmp_path / "a.duckdb", text, "--annotate", MODEL, "--split-on", "^CHAPTER .*").returncode
    asked = ("dependency_collocations", "-p", "relation=dobj", "--unit", "lemma", "--to", "csv")
    assert "\ndrink,tea,3,3,3,4,2," in cli("run", tmp_path / "a.duckdb", *asked).stdout


@pytest.mark.slow
def test_a_span_ruler_may_find_the_entities(load):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler", config={"annotate_ents": True}).add_patterns([{"label": "PLACE", "pattern": "Leeds"}])
    corpus = load(texts="I like Leeds.", annotate=nlp, entities=True)
    assert rows(corpus.sql("SELECT ne_type FROM spans WHERE kind = 'ne'")) == [("PLACE",)]
