import numpy as np
import pyarrow as pa
import pytest
from bilingual import PAIRS, add, segment_count, sentences, side_by_side, spelled, text, tmx
from helpers import data_file, rows, value

from duckdb_colloc import CollocError
from duckdb_colloc.store.aligning import linking
from duckdb_colloc.text.parallel.lattice import Band, Lattice

slow = pytest.mark.slow
STORY = sentences(1, 120)


def expected(some, *languages):
    return [tuple(spelled(sentence, language) for language in languages) for sentence in some]


def test_a_beads_probability_is_its_share_of_all_paths():
    """One sentence against two has three paths with a bead: 1-2 weighs 6, and 1-1 before or after a skip 3 and 1."""

    def score(rows, columns):
        weights = np.full((2, 3, 3), 1e-30)
        weights[1, 2, 2], weights[1, 1, 1], weights[1, 1, 2] = 6e4, 3e4, 1e4
        return np.log(weights)

    lattice = Lattice(np.array([(1, 0), (1, 1), (1, 2)]), score, 0, Band(np.array([0, 2]), 5))
    beads = lattice.beads()
    assert np.exp(lattice.evidence) == pytest.approx(1e5, rel=1e-3)
    assert (beads.firsts.tolist(), beads.stops.tolist()) == ([[0, 0]], [[1, 2]])
    assert beads.probabilities == pytest.approx([0.6], rel=1e-3)


def test_one_lucky_bead_far_from_the_path_does_not_lead_the_band_away():
    guide = np.interp(np.arange(641), [0, 320, 640], [0, 380, 640]).astype(int)
    weights = np.full((641, 2, 641), -8.0)
    weights[range(641), 1, range(641)] = 3
    weights[319, 1, 390] = 16

    def score(rows, columns):
        return weights[rows.start : rows.stop, :, columns.start : columns.stop]

    beads = Lattice(np.array([(1, 0), (1, 1)]), score, -8, Band(guide, 20, 500)).beads()
    assert beads.firsts.tolist() == [[number, number] for number in range(640)]


@slow
def test_joined_and_omitted_sentences_and_a_long_preface(corpus, write):
    add(corpus, write, "story", STORY, "en")
    add(
        corpus,
        write,
        "story",
        [*sentences(2, 80), *STORY[:30], STORY[30] + STORY[31], *STORY[32:70], *STORY[71:]],
        "he",
    )
    assert rows(corpus.align(), "language", "sentences", "unaligned", "problem") == [
        ("en", 120, 1, None),
        ("he", 198, 80, None),
    ]
    paired = [*STORY[:30], STORY[30] + STORY[31], *STORY[32:70], *STORY[71:]]
    assert side_by_side(corpus, "en", "he") == expected(paired, "en", "he")
    assert rows(corpus.segments(unaligned=True, languages="en"), "text") == expected([STORY[70]], "en")
    assert 0.5 < value(corpus, "SELECT min(score) FROM alignments") <= 1


@slow
def test_three_languages_stay_aligned_as_documents_come_and_go(corpus, write, caplog):
    add(corpus, write, "story", STORY[:50] + STORY[51:], "en")
    add(corpus, write, "story", STORY, "he")
    add(corpus, write, "other", sentences(3, 60), "en")
    assert rows(corpus.align(), "problem") == [(None,), (None,), ("no partner",)]
    add(corpus, write, "story", STORY, "th")
    assert sorted(side_by_side(corpus, "he", "th")) == sorted(expected(STORY, "he", "th"))
    add(corpus, write, "other", sentences(4, 60), "he")
    assert "do not read as translations of each other: other.en.tok, other.he.tok" in caplog.text
    assert segment_count(corpus) == 120
    add(corpus, write, "story", STORY[5:], "he")
    assert sorted(side_by_side(corpus, "he", "th")) == sorted(expected(STORY[5:], "he", "th"))
    corpus.remove("story.en.tok")
    assert segment_count(corpus) == 115
    corpus.remove("story.th.tok")
    assert (segment_count(corpus), len(corpus.sql("FROM word_links()"))) == (0, 0)


@slow
def test_metadata_pairs_the_documents_and_a_correction_pairs_them_anew(corpus):
    texts = [text(some, language) for language in ("en", "he") for some in (STORY[:60], STORY[60:])]
    columns = {"name": list("abcd"), "text": texts, "language": ["en", "en", "he", "he"], "work": list("xyyx")}
    corpus.ingest(pa.table(columns), format="tokenized")
    with pytest.raises(CollocError, match="`pair`"):
        corpus.align()
    with pytest.raises(CollocError, match="work"):
        corpus.align(pair="wrok")
    assert set(corpus.align(pair="work")["problem"].to_pylist()) == {"no translation"}
    corpus.ingest(metadata=pa.table({"name": ["c", "d"], "work": ["x", "y"]}))
    assert side_by_side(corpus, "en", "he") == expected(STORY, "en", "he")


@slow
def test_ids_match_sentences_in_any_order(corpus, write):
    def treebank(*entries):
        return "".join(f"# parallel_id = {id}\n1\t{word}" + "\t_" * 8 + "\n\n" for id, word in entries)

    english = treebank(("t/1", "one"), ("t/2", "two"), ("t/3", "three"), ("t/4", "four"))
    corpus.ingest(write("a.conllu", english), language="en")
    german = treebank(("t/4", "vier"), ("t/2/part1", "zw"), ("t/2/part2", "ei"), ("t/1", "eins"), ("t/4", "x"))
    corpus.ingest(write("b.conllu", german), language="de")
    assert rows(corpus.align(by="parallel_id"), "unaligned") == [(2,), (2,)]
    assert side_by_side(corpus, "en", "de") == [("one", "eins"), ("two", "zw ei")]


@slow
def test_verses_need_their_chapters(corpus, write, caplog):
    def book(*words):
        verses = [f'<verse n="{1 + place % 2}">\n{word}\n</verse>\n' for place, word in enumerate(words)]
        chapters = (f'<chapter n="{n}">\n{"".join(verses[2 * n : 2 * n + 2])}</chapter>\n' for n in (0, 1))
        return f"<text>\n{''.join(chapters)}</text>\n"

    corpus.ingest(write("a.vrt", book(*"abcd")), language="en")
    corpus.ingest(write("b.vrt", book(*"wxyz")), language="de")
    corpus.align(by="verse_n")
    assert segment_count(corpus) == 0
    assert "occur twice" in caplog.text
    corpus.align(by="chapter_n,verse_n")
    assert side_by_side(corpus, "en", "de") == list(zip("abcd", "wxyz", strict=True))


@slow
def test_annotation_cuts_the_text_anew_and_the_alignment_follows(corpus, write):
    pytest.importorskip("en_core_web_sm")
    pairs = [("I don't sleep.", "Ich schlafe nicht."), *PAIRS]
    corpus.ingest(write("a.tmx", tmx(pairs)))
    corpus.annotate("en_core_web_sm")
    corpus.annotate("lemmas")
    assert side_by_side(corpus, "en", "de") == pairs
    assert rows(corpus.subset(unit="lemma").translations("eat", to="de"), "translation", "freq") == [("fressen", 4)]


@slow
def test_new_segments_are_linked_in_blocks_and_the_earlier_keep_their_links(corpus, write, monkeypatch):
    monkeypatch.setattr(linking, "_EARLIER", 100)
    monkeypatch.setattr(linking, "_CELLS_IN_A_BLOCK", 20_000)
    for name, some in (("a", sentences(5, 300)), ("b", sentences(6, 3))):
        corpus.ingest(*(write(f"{name}.{code}.tok", text(some, code)) for code in ("en", "he")), aligned=True)
    shifts = """
        SELECT doc_id, count(*) / any_value(own.last_position - own.first_position + 1) AS linked,
            avg((position - own.first_position = other_position - other.first_position)::INTEGER) AS are_right
        FROM word_links() JOIN document_extents() AS own USING (doc_id)
        JOIN document_extents() AS other ON other.doc_id = other_doc_id GROUP BY doc_id
    """
    found = rows(corpus.sql(shifts), "linked", "are_right")
    assert len(found) == 4
    assert all(0.9 < linked < 1.02 and are_right > 0.97 for linked, are_right in found)


@slow
def test_the_quality_on_text_that_people_aligned(tmp_path):
    import tarfile

    from benchmarks import parallel_quality as quality

    for name in ("text_berg", "xl_wa", "ud_languages"):
        with tarfile.open(data_file(f"{name}.tar.gz")) as archive:
            archive.extractall(tmp_path, filter="data")
    assert quality.strict_f1(tmp_path / "text_berg") >= 89
    assert quality.pairs_found(tmp_path / "ud_languages", "zh") >= 94
    assert quality.first_translations(tmp_path / "xl_wa" / "ru")["ours"] >= 81


@slow
def test_treebanks_pair_by_their_documents_ids_and_a_later_rule_leaves_the_others_alone(corpus, write):
    def treebank(language):
        words = (spelled(sentence, language).split() for sentence in STORY)
        blocks = ["".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(one, 1)) + "\n" for one in words]
        return "".join(f"# newdoc id = d{at}\n" + "".join(blocks[at : at + 40]) for at in (0, 40, 80))

    add(corpus, write, "a", sentences(8, 30), "en")
    add(corpus, write, "b", sentences(8, 30), "he")
    corpus.align()
    for language in ("en", "he"):
        corpus.ingest(write(f"{language}.conllu", treebank(language)), language=language)
    assert set(corpus.align()["unaligned"].to_pylist()) == {0}
    assert segment_count(corpus) == 150


@slow
def test_short_texts_are_aligned_only_if_they_are_translations(corpus, write):
    english = (
        "The pump moves water from the tank to the filter. Check the pump before every use. Open the valve slowly. "
        "Clean the filter every 30 days. Never run the pump without water, as it may overheat and be damaged."
    )
    unrelated = (
        "Gestern hat es den ganzen Nachmittag stark geregnet. Wir blieben deshalb lieber zu Hause. Mein Bruder las "
        "einen langen Roman. Abends kochten wir Suppe. Danach gingen alle müde ins Bett und schliefen ein."
    )
    german = (
        "Die Pumpe fördert Wasser vom Tank zum Filter. Prüfen Sie die Pumpe vor jedem Gebrauch. Öffnen Sie das Ventil "
        "langsam. Reinigen Sie den Filter alle 30 Tage. Betreiben Sie die Pumpe nie ohne Wasser, da sie überhitzen und "
        "Schaden nehmen kann."
    )
    corpus.ingest(write("a.en.txt", english), write("a.de.txt", unrelated))
    assert corpus.align()["problem"].to_pylist() == ["no translation"] * 2
    corpus.ingest(write("a.de.txt", german), replace=True)
    assert segment_count(corpus) == 5
