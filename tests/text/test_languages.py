"""With no option, each document gets its language, and is cut as that needs."""

import pickle
import random
import re
import tarfile

import pyarrow as pa
import pytest
from helpers import data_file, rows, sentences_of, value

import duckdb_colloc
from benchmarks import tokenizer_f1
from duckdb_colloc import CollocError, LanguageModel, PhraseModel
from duckdb_colloc.analyses.core.stop_list import stop_list
from duckdb_colloc.readers.prose import chunks
from duckdb_colloc.text.identification import identify
from duckdb_colloc.text.strings import paragraphs_of

ENGLISH = (
    "The old man walked down to the harbour every morning, and he watched the boats that were coming in from the sea."
)
FRENCH = (
    "L’empire d'Orient n'était plus qu'une ombre, dit-il, et l'empereur s'enfermait dans son palais avec ses gardes."
)
GERMAN = (
    "Am 21. Oktober kam der alte Lehrer mit seinen Kindern in die Stadt, und sie blieben dort bis zum Ende des Jahres."
)
CHINESE = "我们今天在北京大学学习中文，老师说这个问题非常重要。"
# Tokens are separated by spaces, and sentences by " | ".
RULES = [
    ("fr", "L’homme qu'il voit jusqu'à l'aube", "L' homme qu' il voit jusqu' à l' aube"),
    ("fr", "aujourd'hui quelqu'un, main-d'œuvre, c'est-à-dire", "aujourd'hui quelqu'un , main-d'œuvre , c'est-à-dire"),
    ("fr", "Qu'a-t-il? Donne-le-moi, dit-elle", "Qu' a -t-il ? | Donne -le -moi , dit -elle"),
    ("fr", "un rendez-vous, l'arc-en-ciel, peut-être", "un rendez-vous , l' arc-en-ciel , peut-être"),
    ("fr", "en 52 av. notre ère. De l'art. Il vient", "en 52 av. notre ère . | De l' art . | Il vient"),
    ("fr", "https://a.fr/l'eau/dit-il", "https://a.fr/l'eau/dit-il"),
    ("it", "Dell'uomo c'è un'idea, dott. Rossi", "Dell' uomo c' è un' idea , dott. Rossi"),
    ("it", "Dev'essere un po' di quarant'anni, O'Neill", "Dev' essere un po' di quarant' anni , O'Neill"),
    ("fr", "Il aime l'art. Pierre lit l'art. 5", "Il aime l' art . | Pierre lit l' art. 5"),
    ("de", "Es endete 3:1. Müller traf", "Es endete 3:1 . | Müller traf"),
    ("ca", "L'home vol dir-li-ho i veure'l", "L' home vol dir -li -ho i veure 'l"),
    ("de", "am 21. Oktober, im 3. Jahr, z. B. Obst", "am 21. Oktober , im 3. Jahr , z. B. Obst"),
    (
        "de",
        "Es waren 21. Dann kam er. Das war 1990. Peter auch",
        "Es waren 21 . | Dann kam er . | Das war 1990 . | Peter auch",
    ),
    (
        "de",
        "vom 1.–3. Mai mit 5 Mio. Euro um 3.14\n\n2.\n\nTeil",
        "vom 1. – 3. Mai mit 5 Mio. Euro um 3.14 | 2 . | Teil",
    ),
    ("es", "La Sra. García vive en EE.UU. desde hoy", "La Sra. García vive en EE.UU. desde hoy"),
    ("en", "D'Arcy said l'amour on the 21. October came", "D'Arcy said l'amour on the 21 . | October came"),
    ("zh", "我们学习中文。他说：“好。”IBM手机", "我们 学习 中文 。 | 他 说 ： “ 好 。 ” | IBM 手机"),
    ("zh", "防火墙的缓存", "防火墙 的 缓存"),
    ("zh", "我們學習特朗普", "我們 學習 特朗普"),
    ("ja", "新型パソコ\nンを使う。", "新型 パソコン を 使う 。"),
    ("th", "ฉันชอบกินข้าว", "ฉัน ชอบ กิน ข้าว"),
]


def languages_of(corpus):
    return corpus.sql("SELECT language FROM documents ORDER BY doc_id")["language"].to_pylist()


@pytest.fixture(scope="module")
def mixed(new_file):
    table = pa.table({"text": [text for _, text, _ in RULES], "language": [language for language, _, _ in RULES]})
    with duckdb_colloc.connect(new_file(None, table), read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def treebanks(tmp_path_factory):
    with tarfile.open(data_file("ud_languages.tar.gz")) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("ud"), filter="data")
    return folder / "ud_languages"


def test_the_rules_change_the_tokens_and_not_the_text(mixed):
    query = "SELECT string_agg(line, ' | ' ORDER BY sentence_id) FROM sentence_lines() GROUP BY doc_id ORDER BY doc_id"
    assert mixed.sql(query).column(0).to_pylist() == [cut for _, _, cut in RULES]
    texts = mixed.sql("SELECT text FROM document_texts ORDER BY doc_id")["text"].to_pylist()
    assert texts == [text.replace("コ\nン", "コン") for _, text, _ in RULES]


def test_a_single_string_is_cut_alike():
    for language, text, cut in RULES:
        assert sum(paragraphs_of(text, language), []) == cut.replace(" | ", " ").split()


@pytest.mark.parametrize(
    "typed", ["l'aube", "Dit-elle", "dell'uomo", "dir-li-ho", "21. Oktober", "们学习", "学习中文", "ชอบกินข้าว"]
)
@pytest.mark.slow
def test_what_is_typed_is_found_at_every_door(mixed, typed):
    # One starts inside a word.
    expected = int(typed != "们学习")
    assert len(mixed.search(typed)) == value(mixed, "SELECT count(*) FROM phrase_hits($typed)", typed=typed) == expected


@pytest.mark.slow
def test_a_wildcard_may_follow_an_elided_word(mixed):
    assert [len(mixed.search(typed)) for typed in ("l'au*", "dell'u?mo", "dell'*")] == [1, 1, 1]


@pytest.mark.slow
def test_a_typed_phrase_gets_the_corpuss_tokens(mixed):
    found = mixed.sql("SELECT words FROM phrase_tokens(['qu''il dit-elle', '学习中文。', 'arc-en-ciel'])")["words"]
    assert found.to_pylist() == [["qu'", "il", "dit", "-elle"], ["学习", "中文", "。"], ["arc-en-ciel"]]
    assert value(mixed, "SELECT r FROM phrase_probabilities(['学习中文'])") == 1


def test_languages_are_identified_and_shown(load):
    corpus = load(texts=[ENGLISH, FRENCH, GERMAN, CHINESE, FRENCH])
    assert languages_of(corpus) == ["en", "fr", "de", "zh", "fr"]
    assert corpus.info()["languages"][0].as_py()[0] == "fr"
    assert sentences_of(corpus)[1][:4] == ["L'", "empire", "d'", "Orient"]


def test_short_texts_follow_their_neighbours():
    posts = [FRENCH, "l'empire", "ok", "#yolo @you", "Il est là et il ne dit rien"] * 40
    posts[77], posts[78] = ENGLISH, CHINESE
    expected = ["fr"] * len(posts)
    expected[77:79] = "en", "zh"
    assert identify([post.encode() for post in posts]) == expected
    assert identify([b"Am 21. Oktober kam er."]) == ["de"]
    assert identify(["Işık".encode()]) == ["tr"]
    assert identify([b"w1 w2", b"", b"12"]) == [""] * 3


def test_a_script_tells_its_language():
    hindi = "सभी बच्चे सुबह विद्यालय जाते हैं और शाम को अपने दोस्तों के साथ मैदान में खेलते हैं। "
    tamil = "குழந்தைகள் காலையில் பள்ளிக்குச் சென்று மாலையில் நண்பர்களுடன் விளையாடுகிறார்கள். "
    croatian = (
        "Djeca su ujutro otišla u školu, a navečer su se igrala sa svojim prijateljima na livadi koja je iza kuće. "
    )
    texts = [ENGLISH, FRENCH, " ".join(CHINESE), hindi * 40, tamil * 40, croatian * 40, "猫が走った"]
    assert identify([text.encode() for text in texts]) == ["en", "fr", "zh", "hi", "ta", "hr", "ja"]
    assert identify([text.encode() for text in [CHINESE] * 99 + ["私は毎日学校に行きます"]])[-2:] == ["zh", "ja"]


def test_shuffled_posts_take_the_language_that_they_are_like():
    russian = "Старик каждое утро спускался в гавань и смотрел на лодки, которые возвращались с моря."
    posts = [(ENGLISH, "en"), ("Good morning", "en"), (FRENCH, "fr"), ("palais", "fr"), (russian, "ru"), ("Утро", "ru")]
    posts *= 30
    random.Random(0).shuffle(posts)
    assert identify([post.encode() for post, _ in posts]) == [language for _, language in posts]
    assert identify([text.encode() for text in (FRENCH, "Regards", "Thanks, you did it")]) == ["fr", "en", "en"]


def test_a_long_text_is_not_judged_by_its_licence_or_a_quotation():
    text = " ".join([ENGLISH] * 12 + [FRENCH] * 40 + [ENGLISH] * 10 + [FRENCH] * 50)
    assert identify([text.encode()]) == ["fr"]


@pytest.mark.slow
def test_a_stated_language_comes_first(new_file, write):
    page = write("a.html", "<html lang='fr-CA'><p>l'eau 学\n习")
    tei = write("b.xml", "<TEI xml:lang='ita'><text><p>l'uomo</p></text></TEI>")
    with duckdb_colloc.connect(new_file(None, page, tei)) as corpus:
        corpus.ingest(write("c.html", "<html lang='en'><p>l'eau"), language="French")
        corpus.ingest(pa.table({"text": ["l'eau"], "language": ["Python"]}), language="fr")
        assert languages_of(corpus) == ["fr-CA", "it", "fr", "Python"]
        assert sentences_of(corpus) == [["l'", "eau", "学习"], ["l'", "uomo"], ["l'", "eau"], ["l'", "eau"]]
        assert rows(corpus.sql("FROM corpus_languages()")) == [("fr", 3, 7), ("it", 1, 2)]
        with pytest.raises(CollocError, match="'Elvish' is not a language"):
            corpus.ingest(texts="a", language="Elvish")


@pytest.mark.slow
def test_the_option_comes_before_a_table_and_loses_none_of_it(new_file, write):
    essay, about = write("a.txt", "an add-on"), write("about.csv", "name,language\na.txt,French")
    with duckdb_colloc.connect(new_file()) as corpus:
        for _ in range(2):
            corpus.ingest(essay, metadata=about, language="en")
            assert rows(corpus.sql("SELECT language, stated_language FROM documents")) == [("en", "French")]
            assert sentences_of(corpus) == [["an", "add-on"]]


@pytest.mark.slow
def test_a_table_of_speakers_may_have_their_languages(new_file, write):
    path = new_file(None, write("talk.txt", f"ANN: {ENGLISH}\nBOB: Yes.\n"), format="transcript")
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(metadata=write("about.csv", "speaker,language\nANN,en\nBOB,fr"))
        found = corpus.sql("SELECT speaker, speaker_language FROM spans WHERE kind = 'u' ORDER BY speaker")
        assert (rows(found), languages_of(corpus)) == ([("ANN", "en"), ("BOB", "fr")], ["en"])


@pytest.mark.slow
def test_a_placeholder_is_no_language(new_file):
    table = pa.table({"text": [FRENCH] * 4, "lang": ["NA", "nan", "qme", "und"]})
    with duckdb_colloc.connect(new_file(None, table)) as corpus:
        assert rows(corpus.sql("FROM corpus_languages()"), "language", "documents") == [("fr", 4)]


@pytest.mark.slow
def test_a_language_that_is_told_later_cuts_the_text_again(new_file, write):
    with duckdb_colloc.connect(new_file(None, texts={"a": "l'eau\n\nd'or", "b": "d'or"})) as corpus:
        corpus.ingest(metadata=write("about.csv", "name,language\na,fr\nb,en"))
        assert sorted(rows(corpus.sql("SELECT w1, w2 FROM bigram_counts"))) == [("d'", "or"), ("l'", "eau")]
        assert value(corpus, "SELECT list(last_position - first_position) FROM spans WHERE doc_id = 1") == [1, 1]
        corpus.ingest(texts="l'air")
        assert (languages_of(corpus)[-1], sentences_of(corpus)[-1]) == ("fr", ["l'", "air"])


@pytest.mark.slow
def test_tokens_that_were_given_get_a_language_and_stay(load):
    corpus = load(texts=[FRENCH.split()])
    assert (languages_of(corpus), sentences_of(corpus)) == (["fr"], [FRENCH.split()])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text"), [("fr", FRENCH), ("de", GERMAN), ("zh", CHINESE.replace("大学", "大\n学"))]
)
def test_chunks_change_no_token(load, monkeypatch, language, text):
    whole = sentences_of(load(texts=text * 20, language=language))
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 150)
    assert sentences_of(load(texts=text * 20, language=language)) == whole


@pytest.mark.slow
def test_turkish_has_two_letters_i(new_file):
    with duckdb_colloc.connect(path := new_file()) as corpus:
        corpus.ingest(texts={"a": "Irmak ırmak IRMAK İlk ilk Ilık"}, language="tr")
    with duckdb_colloc.connect(path) as corpus:
        assert rows(corpus.subset(unit="lower").frequency(), "item", "freq") == [("ırmak", 3), ("ilk", 2), ("ılık", 1)]
        assert [len(corpus.search(typed)) for typed in ("ırmak", "IRMAK", "irmak", "İLK")] == [3, 3, 0, 2]
        corpus.ingest(texts="I")
        corpus.ingest(texts=ENGLISH)
        assert value(corpus, "SELECT fold_case('I')") == "i"


@pytest.mark.parametrize("text", [CHINESE, FRENCH, GERMAN])
@pytest.mark.slow
def test_sql_refuses_what_needs_its_languages_rules(functions, text):
    query = "WITH given AS (SELECT 7 AS doc_id, $text AS text) FROM tokenize('given', strict := {})"
    with pytest.raises(CollocError, match="The text 7 needs the rules of its language"):
        functions.sql(query.format(True), text=text)
    assert "".join(functions.sql(query.format(False), text=text)["word"].to_pylist()) == re.sub(" ", "", text).replace(
        "’", "'"
    )
    assert len(functions.sql(query.format(True), text="The coup d'etat of 好")) == 5


@pytest.mark.slow
def test_a_phrase_model_keeps_its_language(load, tmp_path):
    corpus = load(texts=[f"{n}x l'eau {n}y" for n in range(40)], language="fr")
    corpus.phrase_model(by="conservative_mi", min_score=0.5).save(tmp_path / "model.tsv")
    assert PhraseModel.load(tmp_path / "model.tsv")("de l’eau") == ["de", "l'_eau"]


@pytest.mark.slow
def test_a_phrase_model_has_the_language_that_cut_its_own_text(load):
    corpus = load(texts=[f"{n}x l'eau {n}y" for n in range(40)], language="fr")
    corpus.ingest(texts=ENGLISH * 20)
    assert corpus.subset(where="language = 'fr'").phrase_model()("l'air") == ["l'", "air"]
    # As an upgrade leaves it.
    corpus.connection.execute("UPDATE _languages SET cut_as = ''")
    assert corpus.subset(where="language = 'fr'").phrase_model()("l'air") == ["l'air"]


def test_a_phrase_model_of_characters_still_merges_them():
    assert PhraseModel(pa.table({"words": [["北", "京"]]}))("我们在北京") == ["我", "们", "在", "北_京"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "reading", "scored", "tokens"),
    [
        (FRENCH, {}, "l'empereur", "l' empereur"),
        (f"M. {FRENCH}", {"language": "en"}, FRENCH.lower()[2:], "empire d'orient n'était"),
        (GERMAN, {}, "am 21. oktober", "am 21. oktober"),
        (CHINESE, {}, "学习中文", "学习 中文"),
        (CHINESE, {"tokenizer": list}, "学习中文", "学 习 中 文"),
    ],
)
def test_a_language_model_cuts_text_as_its_own_was(load, tmp_path, text, reading, scored, tokens):
    model = load(texts=[text] * 12, **reading).subset(unit="lower").language_model("interpolated", ngram=2)
    model.write_arpa(tmp_path / "model.arpa")
    for one in (model, LanguageModel.load(tmp_path / "model.arpa"), pickle.loads(pickle.dumps(model))):
        assert one.score(scored)["tokens"][0].as_py().startswith(tokens)


def test_a_users_stop_list_covers_the_elided_words():
    assert stop_list(["c'est", "d’accord", "don't"]) == ["c'", "c'est", "d'", "don't", "d’accord"]
    assert set(stop_list(["l", "qu", "de", "il"])) == {"l", "qu", "de", "il", "l'", "qu'", "-il", "-t-il"}
    assert stop_list(["s", "t", "on"]) == ["on", "s", "t"]


@pytest.mark.parametrize(
    ("language", "words"),
    {
        "es": "de que y",
        "french": "de à l' qu' -il",
        "el": "και το",
        "lt": "į iš",
        "ro": "și şi",
        "uk": "в і",
        "nb": "på",
    }.items(),
)
def test_stop_lists_have_the_commonest_words(language, words):
    assert set(words.split()) <= set(stop_list(language))
    assert "world" not in stop_list("en")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text"),
    {"fr": "c'est qu'il", "ro": "şi toţi", "tr": "Işık", "ar": "فِي", "sr": "је да", "en": "20th", "zh": "問題"}.items(),
)
def test_a_word_is_looked_up_as_the_languages_list_spells_it(load, language, text):
    found = load(texts=text, language=language).keywords(reference_language=language)["reference_freq"].to_pylist()
    assert min(found) > 0


@pytest.mark.slow
def test_the_spellings_of_a_word_divide_its_count_in_the_list(load):
    import wordfreq

    corpus = load(texts="il dit-il, il va, il part jusqu'à l'eau", language="fr")
    found = dict(rows(corpus.keywords(reference_language="fr"), "word", "reference_freq"))
    listed = wordfreq.get_frequency_dict("fr")
    assert (found["il"], found["-il"]) == pytest.approx((listed["il"] * 7.5e6, listed["il"] * 2.5e6), abs=1)
    assert found["jusqu'"] > listed["jusqu'à"] * 1e7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        (
            "fr",
            "Il faut nettoyer le rotor éolien et la pale d'hélice. On va nettoyer un rotor éolien, une pale d'hélice.",
            {"rotor éolien", "pale d'hélice"},
        ),
        (
            "de",
            "Wir reinigen das hydraulische Ventil und die Turbine. Dann reinigen wir die Turbine, das hydraulische "
            "Ventil und mehr.",
            {"hydraulische Ventil", "Turbine"},
        ),
        ("zh", "他的防火墙规则是这样的。我的防火墙规则也是。", {"防火墙规则"}),
    ],
)
def test_terms_follow_the_language_and_need_no_reference(load, language, text, terms):
    corpus = load(texts=text, language=language)
    assert set(corpus.terms()["term"].to_pylist()) == terms
    for term in terms:
        assert len(corpus.evidence(term, term=True, reference_language=language)) == 2


@pytest.mark.slow
def test_a_tagged_romance_term_has_its_adjective_after_the_noun(load):
    text = "la/DET pale/NOUN creuse/ADJ tourne/VERB ,/PUNCT elle/PRON est/AUX creuse/ADJ\n" * 2
    assert rows(load(texts=text, format="tagged", language="fr").terms(), "term") == [("pale creuse",)]


@pytest.mark.slow
def test_german_nouns_are_no_names(load):
    text = "Da sah Effi den Hund. Dann lief der alte Hund zu Effi, und Effi gab dem Hund in Berlin ein großes Stück. "
    corpus = load(texts=text + "Sie sprach lange und leise mit ihm, weil er so müde war. " * 9)
    assert rows(corpus.frequency(names="only"), "item") == [("Effi",)]
    assert ("Hund",) in rows(corpus.frequency(names="hide"), "item")


@pytest.mark.slow
@pytest.mark.parametrize(("language", "least"), {"zh": 74, "ja": 74, "th": 74, "fr": 99, "de": 98, "en": 98.6}.items())
def test_the_words_of_a_treebank(load, treebanks, language, least):
    text, tokens, _ = tokenizer_f1.read_treebank(treebanks / f"{language}.conllu")
    corpus = load(texts=text)
    found, true = (tokenizer_f1.spans(sum(side, [])) for side in (sentences_of(corpus), tokens))
    assert languages_of(corpus) == [language]
    assert 200 * len(found & true) / (len(found) + len(true)) >= least


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "fr"])
def test_the_lemmas_of_a_treebank(load, treebanks, language):
    lines = (treebanks / f"{language}.conllu").read_text(encoding="utf-8").splitlines()
    true = [line.split("\t")[1:4] for line in lines if re.match(r"\d+\t", line)]
    corpus = load(texts=[[word for word, _, _ in true]], annotate="lemmas")
    found = corpus.sql("SELECT lemma FROM tokens ORDER BY position")["lemma"].to_pylist()
    right = [ours == lemma for ours, (_, lemma, pos) in zip(found, true, strict=True) if pos in "NOUN VERB ADJ ADV"]
    assert sum(right) / len(right) >= 0.92
