"""Making and changing corpora from uploads."""

import io
import shlex
import threading
import zipfile

import pytest
from exploring import hits_on, page_of
from helpers import rows

import duckdb_colloc
from duckdb_colloc.database.interruption import watcher
from duckdb_colloc.explorer.building import uploads

slow = pytest.mark.slow
FILES = {"teas/a.txt": "Hot tea.", "teas/old/b.txt": "Cold tea, more tea.", "years.csv": "name,year\na,1900\nb,1950\n"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corpora").mkdir()
    return tmp_path / "corpora"


@pytest.fixture
def client(explore, folder):
    return explore(folder)


def send(client, upload, files):
    contents = [(io.BytesIO(one if isinstance(one, bytes) else one.encode()), "file") for one in files.values()]
    return client.post(f"{upload}/files", data={"name": list(files), "file": contents}).json


def dropped(client, files, corpus=""):
    upload = client.post(f"/uploads?corpus={corpus}").json["next"]
    assert send(client, upload, files) == {}
    return upload


def finished(client, change):
    while not client.get(f"{change}/progress").json["done"]:
        pass
    return page_of(client, change)


def changed(client, address, **form):
    return finished(client, client.post(address, data=form).json["next"]).text_content()


def documents(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        return rows(corpus.sql("SELECT name, year, text FROM document_texts JOIN documents USING (doc_id) ORDER BY 1"))


def test_the_plan_says_how_each_file_will_be_read(client):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("in/c.conllu", "")
    others = {"more.zip": packed.getvalue(), "cut.zip": "PK", "p.png": "", "teas/.DS_Store": ""}
    page = page_of(client, dropped(client, FILES | others))
    listed = {row[0].text_content(): row[1].text_content().split()[0] for row in page.xpath("//tbody/tr")}
    assert listed == {"years.csv": "Metadata", "teas/a.txt": "Plain", "teas/old/b.txt": "Plain"} | {
        "more.zip": "Archive",
        "in/c.conllu": "CoNLL-U",
        "cut.zip": "cut.zip",
        "p.png": "Skipped:",
    }


@slow
def test_a_corpus_is_what_its_command_makes_and_what_was_skipped_is_listed(client, folder, run, write):
    upload = dropped(client, FILES | {"teas/latin.txt": "thé".encode("latin-1")})
    report = finished(client, client.post(upload).json["next"])
    [reason] = report.xpath("//*[@id = 'skipped']//li/text()")
    assert (reason.startswith("latin.txt is not UTF-8"), "“Encoding”" in reason) == (True, True)
    assert [file.name for file in folder.iterdir()] == ["teas.duckdb"]
    expected = [("a.txt", 1900, "Hot tea."), ("old/b.txt", 1950, "Cold tea, more tea.")]
    assert documents(folder / "teas.duckdb") == expected
    for name, text in FILES.items():
        write(name, text)
    _, command, _, *others = shlex.split(report.get_element_by_id("command").text)
    assert run(command, "again.duckdb", *others)[0] == 0
    assert documents("again.duckdb") == expected


@slow
def test_documents_are_added_replaced_and_removed_while_the_corpus_is_explored(client, folder):
    def teas():
        return hits_on(page_of(client, "/search?corpus=teas&q=tea"))

    changed(client, dropped(client, FILES))
    assert teas() == 3
    more = dropped(client, {"a.txt": "No coffee.", "c.txt": "Tea, tea and tea."}, "teas")
    assert "tick “Replace”" in client.post(more).json["problem"]
    assert "Replaced the earlier version of 1 file" in changed(client, more, replace="on")
    assert teas() == 5
    assert page_of(client, dropped(client, {"d.txt": "New."}, "teas")).xpath("//input[@name = 'replace']")
    changed(client, dropped(client, {"late.csv": "name,year\nc,2000\n"}, "teas"))
    address = "/corpora/documents?corpus=teas"
    [ticked] = page_of(client, f"{address}&find=OLD").xpath("//input[@name = 'document']/@value")
    assert "Removed 1 document" in changed(client, address, document=ticked)
    assert "has changed" in client.post(address, data={"document": ticked}).json["problem"]
    history = page_of(client, address).xpath("//*[@id = 'history']//tbody/tr")
    assert [[cell.text_content() for cell in row[1:]] for row in history[:4]] == [
        ["Removed", "1 input", "1"],
        ["Metadata", "late.csv", ""],
        ["Added", "texts/c.txt", "1"],
        ["Replaced", "texts/a.txt", "1"],
    ]
    assert teas() == 3
    # The new a.txt has nothing of the old one, and so does not get its year.
    assert documents(folder / "teas.duckdb") == [("a.txt", None, "No coffee."), ("c.txt", 2000, "Tea, tea and tea.")]


@slow
@pytest.mark.parametrize("corpus", ["", "teas"])
def test_a_failed_or_cancelled_build_leaves_nothing_and_replaces_nothing(client, folder, monkeypatch, corpus):
    changed(client, dropped(client, FILES))
    before = documents(folder / "teas.duckdb")
    upload = dropped(client, {"teas/new.txt": "New tea.", "about.csv": "name,year\nnobody,1\n"}, corpus)
    assert corpus or "tick “Replace”" in client.post(upload).json["problem"]
    assert "names no document" in changed(client, upload, replace="on")
    send(client, upload, {"right.csv": "name,year\nnew,1\n"})
    client.post(f"{upload}/take-out", data={"name": "about.csv"})
    ingest, ready, cancelled = duckdb_colloc.Corpus.ingest, threading.Event(), threading.Event()

    def held_up(*given, **options):
        """Cancel comes at the last moment, when all is written."""
        committing = watcher.get().committing
        watcher.get().committing = lambda: cancelled.wait(60) and committing()
        ready.set()
        return ingest(*given, **options)

    with monkeypatch.context() as patch:
        patch.setattr(duckdb_colloc.Corpus, "ingest", held_up)
        change = client.post(upload, data={"replace": "on"}).json["next"]
        ready.wait(60)
        client.post(f"{change}/cancel"), cancelled.set()
        assert "nothing was changed" in finished(client, change).text_content()
    assert ([file.name for file in folder.iterdir()], documents(folder / "teas.duckdb")) == (["teas.duckdb"], before)
    changed(client, upload, replace="on")
    assert len(documents(folder / "teas.duckdb")) == (3 if corpus else 1)


@slow
def test_an_installed_model_is_offered_and_annotates(client, folder):
    pytest.importorskip("en_core_web_sm")
    upload = dropped(client, {"a.txt": "She made tea."})
    assert "en_core_web_sm" in page_of(client, upload).xpath("//select[@name = 'annotate']/option/@value")
    changed(client, upload, annotate="en_core_web_sm")
    assert hits_on(page_of(client, "/search?corpus=a&q={make}")) == 1


def test_an_upload_has_limits_and_no_name_leads_outside(client, folder, monkeypatch):
    upload = dropped(client, {"a.txt": "tea"})
    for name in ("../x.txt", f"{folder}/x.txt", "a/../../x.txt", "..\\x.txt", "", "a\0", "a.txt", "a.txt/b"):
        assert "problem" in send(client, upload, {name: "tea"}), name
    assert "cannot be a name" in client.post(upload, data={"name": "../x"}).json["problem"]
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    assert "over the limit" in send(client, upload, {"b.txt": "8 bytes."})["problem"]
    assert "over the limit" in send(client, upload, {"b.txt": "x" * 2000})["problem"]
    assert [path.name for path in folder.parent.rglob("*")] == ["corpora"]
    assert page_of(client, upload).xpath("//tbody/tr/td[1]//text()") == ["a.txt"]
