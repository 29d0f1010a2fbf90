import json

import pytest
from bilingual import PAIRS, sentences, side_by_side, spelled, tmx
from helpers import rows, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.database import manual

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pets")
    (folder / "a.tmx").write_text(tmx(PAIRS[:4]), encoding="utf-8")
    (folder / "b.tmx").write_text(tmx(PAIRS[4:]), encoding="utf-8")
    return new_file(None, folder)


@pytest.fixture(scope="module")
def pets(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def test_a_words_translations_and_how_often_it_has_none(pets):
    found = rows(pets.translations("CAT", to="de"), "translation", "freq", "total", "share")
    assert found == [("Katze", 3, 5, 0.6), ("Kater", 1, 5, 0.2), (None, 1, 5, 0.2)]


@slow
def test_a_phrase_a_query_a_subset_groups_and_the_other_direction(pets):
    def counts(table, *first):
        return rows(table, *first, "translation", "freq")

    assert counts(pets.translations("eats fish")) == [("frisst Fisch", 2)]
    assert counts(pets.translations('"fish|meat"', to="German")) == [("Fisch", 2), ("Fleisch", 2)]
    assert counts(pets.translations("Hund")) == [("dog", 4)]
    assert counts(pets.subset("name = 'a.tmx#en'", unit="lower").translations("cat")) == [("katze", 2)]
    assert counts(pets.translations("dog", group="name"), "name") == [("a.tmx#en", "Hund", 2), ("b.tmx#en", "Hund", 2)]
    glossary = counts(pets.translations(to="de"), "word")
    assert set(glossary[:2]) == {("dog", "Hund", 4), ("eats", "frisst", 4)}
    assert min(row[2] for row in glossary) == 2
    with pytest.raises(CollocError, match="Choose from en, de"):
        pets.translations("cat", to="fr")


@slow
def test_each_count_leads_to_its_pairs_of_lines(pets):
    def lines(translation):
        return pets.evidence(translation, search="cat", aligned="de", translation=True)["aligned"].to_pylist()

    assert lines("Katze") == ["Die ⟦Katze⟧ schläft.", "Eine ⟦Katze⟧ frisst Fisch.", "Meine ⟦Katze⟧ hat Zeit."]
    assert lines("") == ["Nein."]


def test_a_search_shows_the_other_side_and_filters_by_it(pets):
    assert rows(pets.search("cat within de: Kater", aligned="de"), "aligned") == [("Ein ⟦Kater⟧ frisst Fleisch.",)]


@slow
@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ('[word="cat"] within de: [word="Katze"]', 3),
        ('"cat" !within de: "Katze"', 2),
        ('"cat" within !de:"Katze"', 2),
        ('"cat" within de: ("Katze" | "Kater") within de: "frisst"', 2),
        ('"cat" within en: "cat"', 0),
        ('"cat" within de:[] "cat" :: de.word = "My"', 1),
    ],
)
def test_within_a_language(pets, query, hits):
    assert len(pets.search(query)) == hits


@slow
def test_no_other_analysis_mixes_the_languages_unasked(pets, path):
    def tokens(table):
        return table["tokens"].to_pylist()

    assert tokens(pets.frequency("cat")) == [41]
    assert tokens(pets.frequency("Katze")) == tokens(pets.frequency(["Katze"])) == [40]
    assert tokens(pets.frequency("cat", group="language")) == [40, 41]
    assert tokens(pets.subset("language IN ('en', 'de')").frequency("cat")) == [81]
    assert set(pets.collocations(by="n12", words_only=False)["n"].to_pylist()) == {41}
    for where in ("name LIKE 'a%'", "name LIKE 'a%' AND language = 'en'"):
        assert rows(pets.subset(where).compare("cat"), "per_million", "reference_per_million") == [
            pytest.approx((2e6 / 18, 3e6 / 23))
        ]
    against_b = pets.compare("cat", reference=pets.subset("name LIKE 'b%'"))
    assert against_b["reference_per_million"].to_pylist() == [pytest.approx(3e6 / 23)]
    with pytest.raises(CollocError, match="Keywords need a contrast"):
        pets.subset("language = 'de'").keywords()
    assert "Katze" not in pets.document_term_matrix().words
    assert "katze" not in pets.document_term_matrix().words
    assert pets.subset("language = 'de'").sql("FROM frequency(top_n := 1)")["tokens"].to_pylist() == [40]
    assert set(pets.run("top_collocations")["w1"].to_pylist()).isdisjoint(["Katze", "Hund"])


@slow
def test_the_views_of_counts_refuse_to_mix_the_languages_as_the_macros_do(pets, path):
    for counts in ("best_pairs()", "frequency()", "collocations", "word_counts", "bigram_counts", "word_freq_of_freq"):
        with pytest.raises(CollocError, match="This is a parallel corpus"):
            pets.sql(f"FROM {counts}")
    with pytest.raises(AssertionError, match="This is a parallel corpus"):
        shell(path, "FROM word_counts")
    assert value(pets, "SELECT sum(freq) FROM word_counts('word_ids')") == 81
    for query in ("SELECT sum(freq) FROM word_counts", "SELECT sum(r * n_r) FROM word_freq_of_freq"):
        assert value(pets.subset("language = 'de'"), query) == 40


@slow
def test_the_bounds_are_korn_and_graubards(corpus, write):
    """Ten documents with 50 hits each, and the figures that the formula gives for them by hand."""
    for number, successes in enumerate([30, 18, 41, 25, 12, 36, 22, 28, 15, 33]):
        units = [
            (f"bank {number}{line:02}", f"{'Ufer' if line < successes else 'Kasse'} {number}{line:02}")
            for line in range(50)
        ]
        folder = write(f"in/{number}.tmx", tmx(units)).parent
    corpus.ingest(folder)
    for table in (corpus.translations("bank"), corpus.translations()):
        assert rows(table, "translation", "freq", "share_lower", "share_upper")[0] == (
            "Ufer",
            260,
            pytest.approx(0.315837, abs=1e-6),
            pytest.approx(0.723463, abs=1e-6),
        )


@slow
def test_a_translation_may_be_several_words(corpus, write):
    units = [(spelled(one, "en"), spelled(one, "he")) for one in sentences(7, 200)]
    units[::20] = [(f"{one} potato", f"{other} pomme de terre") for one, other in units[::20]]
    corpus.ingest(write("a.tmx", tmx(units, ("en", "fr"))))
    assert rows(corpus.translations("potato"), "translation", "freq") == [("pomme de terre", 10)]


@slow
def test_the_command_its_printed_sql_and_the_macro_agree(run, path):
    for question in ("translations cat --to de", "translations --to de", "search dog --aligned de", "segments"):
        command, *rest = question.split()
        answer = json.loads(run(command, path, *rest, "--to", "json")[1])
        printed = run(command, path, *rest, "--sql")[1]
        assert answer
        assert " _" not in printed
        assert shell(path, printed) == [pytest.approx(row) for row in answer]
    assert [row["freq"] for row in shell(path, "FROM translations('cat', 'de')")] == [3, 1, 1]
    assert all(shell(path, manual.example(file)) for file in manual.by_task()["Translate"])


@slow
@pytest.mark.parametrize("name", ["out.tmx", "out.csv"])
def test_what_is_written_is_read_back(run, corpus, write, tmp_path, name):
    pairs = [*PAIRS, ("Fish & <chips>", "=Fisch, „so“")]
    write("a.tmx", tmx([*PAIRS, ("Fish &amp; &lt;chips>", pairs[-1][1])]))
    assert run("ingest", "a.duckdb", "a.tmx")[0] == run("segments", "a.duckdb", "-o", name)[0] == 0
    corpus.ingest(tmp_path / name)
    assert side_by_side(corpus, "en", "de") == pairs
    corpus.write_tmx(tmp_path / "again.tmx", languages="de,en")
    assert '<tuv xml:lang="en"><seg>Fish &amp; &lt;chips&gt;</seg>' in (tmp_path / "again.tmx").read_text("utf-8")


@slow
def test_a_few_documents_and_their_copies_bound_a_translation_as_they_do_any_share(corpus, write):
    for number, (seed, successes) in enumerate([(0, 40), (1, 3), (2, 25), (3, 31), (3, 31)]):
        units = [
            (f"bank {spelled(tail, 'en')}", f"{'Ufer' if line < successes else 'Kasse'} {spelled(tail, 'he')}")
            for line, tail in enumerate(sentences(seed, 40))
        ]
        folder = write(f"in/{number}.tmx", tmx(units) + "\n" * number).parent
    corpus.ingest(folder)
    columns = "freq", "docs", "share_lower", "share_upper"
    expected = rows(corpus.frequency(["Ufer", "Kasse"], shares=True), *columns)
    assert rows(corpus.translations("bank"), *columns) == [pytest.approx(row) for row in expected]
