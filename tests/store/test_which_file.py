"""Which file is which, after it was renamed, moved, copied, edited or removed."""

import shutil
import zipfile

import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError

pytestmark = pytest.mark.slow
KETTLE = "The kettle boils, and we all sit down to drink strong tea together in the old garden behind the mill."


def actions(corpus, *paths, **options):
    return corpus.ingest(*paths, **options)["action"].to_pylist()


def texts(corpus):
    return dict(rows(corpus.sql("SELECT name, text FROM documents JOIN document_texts USING (doc_id)")))


def test_renamed_and_swapped_files_keep_their_ids(load, write):
    one, other = write("t/a.txt", "red fox\nPART\nold fox"), write("t/b.txt", "old hen")
    corpus = load(one.parent, split_on="PART")
    one.rename(one.with_name("c.txt")), other.rename(one)
    assert actions(corpus, one.parent) == ["moved", "moved"]
    found = rows(corpus.sql("SELECT name, source_file, file FROM documents ORDER BY doc_id"))
    assert [(name.partition("#")[0], *rest) for name, *rest in found] == [
        *[("c.txt", "t/c.txt", "c.txt")] * 2,
        ("a.txt", "t/a.txt", "a.txt"),
    ]


def test_a_copy_counts_wherever_it_is_and_gets_a_name_of_its_own(load, write):
    corpus = load(write("far/away/2019/report.txt", KETTLE))
    assert actions(corpus, write("near/2020/report.txt", KETTLE)) == ["added"]
    assert (
        actions(corpus, write("x/2021/notes.txt", "a").parent, write("x/2022/notes.txt", "b").parent) == ["added"] * 2
    )
    assert [*texts(corpus)] == ["report.txt", "2020/report.txt", "2021/notes.txt", "2022/notes.txt"]


def test_files_that_are_typed_alike_and_members_of_archives_are_named_apart(load, write, monkeypatch, tmp_path):
    for year in ("2019", "2020"):
        with zipfile.ZipFile(write(f"{year}/all.zip", ""), "w") as archive:
            archive.writestr("a.txt", year)
    monkeypatch.chdir(tmp_path / "2019")
    corpus = load("all.zip")
    monkeypatch.chdir(tmp_path / "2020")
    corpus.ingest("all.zip")
    assert texts(corpus) == {"a.txt": "2019", "all (2).zip/a.txt": "2020"}


def test_an_edit_replaces_and_other_text_does_only_on_request(load, write):
    corpus = load(path := write("a.txt", KETTLE))
    assert actions(corpus, write("a.txt", edited := KETTLE.replace("strong", "weak") + " More.")) == ["replaced"]
    for other in ("We all sit in the mill, and the old dog sleeps behind the door to the garden.", ""):
        with pytest.raises(CollocError, match="a.txt shares next to nothing.*`replace`"):
            corpus.ingest(write("a.txt", other))
    assert texts(corpus) == {"a.txt": edited}
    corpus.ingest(write("a.txt", "Other words."), replace=True)
    assert texts(corpus) == {path.name: "Other words."}


def test_a_file_that_was_edited_as_its_folder_moved_is_replaced(load, write, tmp_path):
    write("t/b.txt", "Milk is bad.")
    corpus = load(write("t/a.txt", KETTLE).parent)
    shutil.move(tmp_path / "t", tmp_path / "u")
    assert actions(corpus, write("u/a.txt", f"Well. {KETTLE}").parent) == ["replaced", "moved"]
    assert texts(corpus) == {"a.txt": f"Well. {KETTLE}", "b.txt": "Milk is bad."}


@pytest.mark.parametrize("is_named", [False, True])
def test_a_file_that_was_renamed_and_edited_is_not_guessed_at(load, write, is_named):
    corpus = load((draft := write("t/draft.txt", KETTLE)).parent)
    draft.unlink()
    final = write("t/final.txt", f"{KETTLE} Good.")
    with pytest.raises(CollocError, match="final.txt looks like an edited t/draft.txt"):
        corpus.ingest(given := final if is_named else final.parent)
    corpus.ingest(given, replace=True)
    assert [*texts(corpus)] == ["final.txt"]


def test_a_removed_file_stays_out_until_it_is_named(load, write):
    write("t/b.txt", "Tea is good.")
    corpus = load((path := write("t/a.txt", KETTLE)).parent)
    corpus.remove("a.txt")
    assert actions(corpus, path.parent) == ["kept out", "unchanged"]
    path = path.rename(path.with_name("c.txt"))
    assert actions(corpus, path.parent / "*.txt") == ["unchanged", "kept out"]
    assert actions(corpus, write("t/c.txt", f"{KETTLE} Edited.").parent) == ["unchanged", "kept out"]
    assert actions(corpus, path) + actions(corpus, path.parent) == ["added", "unchanged", "unchanged"]


@pytest.mark.parametrize("options", [{}, {"id_column": "who"}])
def test_a_removed_row_stays_out_of_later_versions_of_its_table(load, write, options):
    answers = ["ann,I withdraw my consent today", f'bob,"{KETTLE}"']
    corpus = load(folder := write("t/a.csv", "\n".join(["who,text", *answers])).parent, **options)
    corpus.remove(where="doc_id = 1")
    assert actions(corpus, folder) == ["unchanged"]
    for more in ("cat,Yes", "cat,Yes\ndan,No"):
        path = write("t/a.csv", "\n".join(["who,text", more, *answers]))
        corpus.ingest(folder)
    assert sorted(texts(corpus).values()) == ["No", KETTLE, "Yes"]
    corpus.ingest(write(path, path.read_text() + "\n"))
    assert len(texts(corpus)) == 3
    corpus.ingest(path, replace=True)
    assert len(texts(corpus)) == 4


def test_a_name_that_is_also_the_path_of_another_file_is_refused(load, write, monkeypatch):
    corpus = load(write("2019/ann.txt", "red fox").parent)
    corpus.ingest(later := write("2020/ann.txt", "old hen"))
    monkeypatch.chdir(later.parent)
    with pytest.raises(CollocError, match="name of a document.*path to another"):
        corpus.remove("ann.txt")
    corpus.remove(later)
    assert texts(corpus) == {"ann.txt": "red fox"}


def table_of(*answers, header="name"):
    return f"{header},text\n" + "".join(f'{name},"{text}"\n' for name, text in answers)


def test_a_table_loses_most_of_its_rows_only_on_request_and_none_unsaid(load, write, caplog):
    answers = list(enumerate([KETTLE, "red fox", "old hen", "a cat", "no dog"]))
    corpus = load(write("today.csv", table_of(*answers[:4])))
    with pytest.raises(CollocError, match="lacks the text of 3 of its 4.*`replace`"):
        corpus.ingest(write("today.csv", table_of(answers[0], answers[4])))
    corpus.ingest(write("today.csv", table_of((0, f"{KETTLE} Good."), *answers[2:])))
    assert "lacks the text of 1 of its 4" in caplog.text
    corpus.ingest(write("today.csv", table_of(answers[4])), replace=True)
    assert texts(corpus) == {"4": "no dog"}


def test_what_may_or_may_not_be_a_removed_file_is_refused(load, write):
    write("t/b.txt", "Tea is good.")
    corpus = load(folder := (path := write("t/a.txt", KETTLE)).parent)
    corpus.remove("a.txt")
    with pytest.raises(CollocError, match="a.txt has other text where a removed file was"):
        corpus.ingest(write(path, "Somebody else talks about fishing boats.").parent)
    path.rename(path.with_name("c.txt"))
    assert actions(corpus, folder) == ["unchanged", "added"]
    with pytest.raises(CollocError, match="z.txt has much of the text of a removed file"):
        corpus.ingest(write("u/z.txt", f"WITHDRAWN\n{KETTLE}").parent)
    assert [*texts(corpus)] == ["b.txt", "c.txt"]


def test_a_long_removed_file_stays_out_after_an_edit(load, write):
    write("t/b.txt", "Tea is good.")
    corpus = load(write("t/a.txt", text := " ".join(f"w{n}" for n in range(2000))).parent)
    corpus.remove("a.txt")
    assert actions(corpus, write("t/a.txt", f"WITHDRAWN {text}").parent) == ["kept out", "unchanged"]


def test_a_removed_row_is_known_by_its_text_and_not_by_its_number(load, write):
    fox, hen = "The red fox ran off down the lane", "An old hen sat"
    corpus = load(folder := write("t/a.csv", table_of((1, fox), (2, KETTLE), (3, hen))).parent)
    corpus.remove("2")
    for row in ((9, KETTLE.upper()), (2, f"{KETTLE} Good.")):
        corpus.ingest(write("t/a.csv", table_of((1, fox), row, (3, hen))).parent)
        assert texts(corpus) == {"1": fox, "3": hen}
    for row in ((9, f"{KETTLE} Good."), (2, "Somebody else talks")):
        with pytest.raises(CollocError, match="has the name, or much of the text, of a removed document"):
            corpus.ingest(write("t/a.csv", table_of((1, fox), row, (3, hen))).parent)
    write("t/a.csv", table_of((1, fox), (2, hen)))
    corpus.ingest(folder)
    assert texts(corpus) == {"1": fox, "2": hen}


@pytest.mark.parametrize("column", ["id", "name"])
def test_a_removed_id_stays_out_of_later_exports_and_the_id_column_is_not_forgotten(load, write, column):
    answers = [("p1", "red fox"), ("p2", "old hen"), ("p3", "a cat")]
    corpus = load(write("jan.csv", table_of(*answers[:2], header=column)), id_column=column)
    corpus.remove("p2")
    with pytest.raises(CollocError, match=f"feb.csv has ids.*`id_column='{column}'`"):
        corpus.ingest(later := write("feb.csv", table_of(*answers, header=column)))
    corpus.ingest(later, id_column=column)
    assert sorted(texts(corpus)) == ["p1", "p3"]
    corpus.ingest(later, replace=True)
    assert texts(corpus) == dict(answers)
    assert actions(corpus, write("other.csv", table_of(("p1", "no dog"), header=column)), id_column="") == ["added"]


def test_nothing_stays_of_superseded_and_mended_files(new_file, write, tmp_path):
    def archive(member):
        with zipfile.ZipFile(write("t/i.zip", ""), "w") as members:
            members.writestr("a.txt", KETTLE), members.writestr("zelda.txt", member)

    with duckdb_colloc.connect(path := new_file(tmp_path / "c.duckdb")) as corpus:
        archive(b"caf\xe9 ok")
        corpus.ingest(write("t/b.pos", "I/PRP am/VB zelda\n").parent, skip_bad_files=True)
        assert not rows(corpus.sql("FROM history WHERE input = 't/b.pos' AND problem LIKE '%zelda%'"))
        archive("red fox")
        corpus.ingest(write("t/b.pos", "I/PRP am/VB X/NN\n").parent)
        corpus.remove("zelda.txt")
        for name in ("zelda", "final"):
            corpus.ingest(write(f"r/{name}.csv", f"id,text\np2,{len(name)} {name[0]}\n").parent, id_column="id")
        assert actions(corpus, tmp_path / "r") == ["unchanged"] * 2
    assert b"zelda" not in path.read_bytes()


@pytest.mark.parametrize(
    "where", ["1789", "doc_id", "name", "'true'", "NOT 0", "doc_id = 1 OR 2", "doc_id - 1 AND true"]
)
def test_remove_takes_only_a_condition(load, where):
    corpus = load(texts=["red fox", "old hen"])
    with pytest.raises(CollocError, match="takes a condition.*Nothing was removed"):
        corpus.remove(where=where)


def test_a_deleted_folder_and_a_stored_path_can_be_removed(load, write, tmp_path):
    corpus = load(write("t/deep/a.txt", "red fox").parent.parent, write("u/b.txt", "old hen").parent, texts="a cat")
    shutil.rmtree(tmp_path / "t")
    assert rows(corpus.remove(tmp_path / "t", "u/b.txt"), "name") == [("deep/a.txt",), ("b.txt",)]


@pytest.mark.parametrize("is_absolute", [False, True])
def test_the_file_holds_no_folder_above_what_was_named(new_file, write, tmp_path, monkeypatch, is_absolute):
    home = write("janeprivate/t/a.txt", "red fox").parent.parent
    write("janeprivate/t/bad.txt", b"\xe9"), write("janeprivate/m.csv", f"path,year\n{home}/t/a.txt,1900")
    monkeypatch.chdir(home)
    start = home if is_absolute else home.relative_to(home)
    with duckdb_colloc.connect(path := new_file(tmp_path / "c.duckdb")) as corpus:
        corpus.ingest(start / "t", metadata=start / "m.csv", skip_bad_files=True)
        assert rows(corpus.sql("SELECT source_file, year FROM documents")) == [("t/a.txt", 1900)]
    assert b"janeprivate" not in path.read_bytes()


def test_annotations_go_with_the_last_document_that_has_them(load, write):
    corpus = load(write("a.conllu", "1\tHens\then\tNOUN\t_\t_\t0\troot\t_\t_\n"), write("b.txt", "red fox"))
    corpus.remove("a.conllu")
    assert not corpus.info()["annotations"][0].as_py()
