"""Making and changing corpora from uploads."""

import io
import shlex
import threading
import zipfile

import lxml.html
import pytest
from exploring import hits_on, page_of
from helpers import rows

import duckdb_colloc
from duckdb_colloc.database.interruption import watcher
from duckdb_colloc.explorer.building import uploads

slow = pytest.mark.slow
FILES = {"teas/a.txt": "Hot tea.", "teas/old/b.txt": "Cold tea, more tea.", "years.csv": "name,year\na,1900\nb,1950\n"}
ENGLISH = (
    "The pump moves water from the tank to the filter. Open the valve slowly. Clean the filter every 30 days. "
    "Close the valve before you remove the filter."
)
GERMAN = (
    "Die Pumpe fördert Wasser vom Tank zum Filter. Öffnen Sie das Ventil langsam. Reinigen Sie den Filter alle 30 "
    "Tage. Schließen Sie das Ventil, bevor Sie den Filter entfernen."
)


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


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def confirmed(client, upload, choices):
    """The form, with the tick that the page offers after those choices."""
    page = lxml.html.fromstring(client.get(upload.partition("?")[0], query_string=choices).text)
    return choices | {"confirmed": page.xpath("//*[@name = 'confirmed']/@value")[0]}


def listed(page, kind, panel="files"):
    """The texts of that class in each file's entry."""
    return {
        entry.findtext(".//strong/bdi"): [" ".join(one.text_content().split()) for one in entry.find_class(kind)]
        for entry in page.xpath("//*[@id = $id]//li", id=panel)
    }


def texts(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        return dict(rows(corpus.sql("SELECT name, text FROM document_texts JOIN documents USING (doc_id)")))


def test_the_plan_shows_each_file_as_it_will_be_read(client):
    conllu = "# speaker = Eve\n1\tYes\tyes\tX\t_\t_\t0\troot\t_\t_\n"
    talk = "ANN: Some tea?\nBOB: No, thanks.\nANN: Coffee?\nBOB: Please.\nCY: Me too.\n"
    others = {"more.zip": zipped({"in/c.conllu": conllu}), "cut.zip": "PK", "p.png": "", "teas/.DS_Store": ""}
    others |= {"talk.txt": talk, "w.html": "<style>p {}</style><p>Tea &amp; <b>milk</b>"}
    page = page_of(client, dropped(client, FILES | others))
    assert listed(page, "opening") == {
        "years.csv": ["name · year", "a · 1900", "b · 1950"],
        "teas/a.txt": ["Hot tea."],
        "teas/old/b.txt": ["Cold tea, more tea."],
        "in/c.conllu": ["Eve Yes"],
        "talk.txt": ["ANN Some tea?", "BOB No, thanks.", "ANN Coffee?"],
        "w.html": ["Tea & milk"],
        "cut.zip": [],
        "p.png": [],
    }
    assert listed(page, "speakers")["talk.txt"] == ["Speakers: ANN, BOB, CY"]
    hows, problems = listed(page, "how"), listed(page, "warning")
    assert hows["years.csv"] + hows["in/c.conllu"] + hows["teas/a.txt"] == ["Metadata", "CoNLL-U", "Plain text"]
    assert [one.split()[0] for found in problems.values() for one in found] == ["cut.zip", "p.png"]


def test_a_file_that_is_not_utf_8_shows_its_line_under_the_encoding_that_is_picked(client):
    files = {
        "a.txt": "Plain.\nA man’s house—no more.".encode("big5"),
        "u.txt": "Hot tea, cold tea.".encode("utf-16-le"),
    }
    files |= {"damaged.txt": "été à Noël\n".encode() + b"a\xff", "own.html": b"<meta charset=latin1><p>th\xe9"}
    upload = dropped(client, files)
    page = page_of(client, upload)
    expected = {"a.txt": ["A man’s house—no more."], "damaged.txt": ["a\ufffd"], "u.txt": ["Hot tea, cold tea."]}
    assert listed(page, "opening", "encodings") == expected
    assert listed(page, "opening")["own.html"] == ["thé"]
    page = page_of(client, f"{upload}?encoding.a.txt=windows-1252")
    assert listed(page, "opening", "encodings")["a.txt"] == listed(page, "opening")["a.txt"][1:]
    assert listed(page, "opening")["a.txt"][1] == "A man¡¦s house¡Xno more."


def test_no_encoding_is_guessed_for_a_line_that_was_not_shown_and_confirmed(client, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.explorer.building.reading._MOST_MISFITS", 2)
    big5 = "A man’s house.".encode("big5")
    earlier = confirmed(client, upload := dropped(client, {"a.txt": big5}), {})
    for form in ({}, earlier | {"encoding.a.txt": "windows-1252"}):
        assert "These lines read rightly" in client.post(upload, data=form).json["problem"]
    send(client, upload, {"b.txt": big5, "c.txt": big5})
    assert "These lines read rightly" in client.post(upload, data=earlier).json["problem"]
    for address, names in ((upload, "ab"), (f"{upload}?encoding=big5", "abc")):
        words = shlex.split(page_of(client, address).get_element_by_id("command").text)
        assert [word for word in words if "=" in word] == [f"{name}.txt=big5" for name in names]


def test_a_folder_stays_in_the_names_if_the_metadata_has_it(client):
    for key, folder in (("teas/a.txt", "."), ("a.txt", "teas/")):
        page = page_of(client, dropped(client, FILES | {"years.csv": f"name,year\n{key},1900\n"}))
        assert shlex.split(page.get_element_by_id("command").text)[3] == folder


def test_every_file_is_on_some_page_of_the_plan(client, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.explorer.web.corpora.ON_A_PAGE", 2)
    monkeypatch.setattr("duckdb_colloc.explorer.building.reading.ON_A_PAGE", 2)
    upload = dropped(client, FILES)
    [onward] = page_of(client, f"{upload}?name=mine").xpath("//a[. = 'Next']/@href")
    assert (list(listed(page_of(client, upload + onward), "how")), "name=mine" in onward) == (["teas/old/b.txt"], True)


@slow
def test_a_corpus_is_what_its_command_makes_and_what_was_skipped_is_listed(client, folder, run, write):
    odd = {"teas/old/big.txt": "A man’s tea.".encode("big5"), "teas/latin.txt": "thé".encode("latin-1")}
    files = FILES | odd | {"teas/old/late.txt": "чай".encode("koi8-r"), "years.csv": FILES["years.csv"] + "late,2000\n"}
    upload = dropped(client, files)
    form = confirmed(client, upload, {"encoding.teas/old/late.txt": ""})
    report = finished(client, client.post(upload, data=form).json["next"])
    [reason] = report.xpath("//*[@id = 'skipped']//li/text()")
    assert (reason.startswith("old/late.txt is not UTF-8"), "pick its “Encoding”" in reason) == (True, True)
    assert "Read as big5: teas/old/big.txt." in report.text_content()
    assert [file.name for file in folder.iterdir()] == ["teas.duckdb"]
    expected = [("a.txt", 1900, "Hot tea."), ("latin.txt", None, "thé"), ("old/b.txt", 1950, "Cold tea, more tea.")]
    expected.append(("old/big.txt", None, "A man’s tea."))
    assert documents(folder / "teas.duckdb") == expected
    for name, text in files.items():
        write(name, text)
    _, command, _, *others = shlex.split(report.get_element_by_id("command").text)
    assert run(command, "again.duckdb", *others)[0] == 0
    assert documents("again.duckdb") == expected
    # Back leads to the plan's address.
    assert page_of(client, upload).findtext(".//*[@id = 'report']/h2") == "Done"
    [again] = report.xpath("//a[. = 'Try the skipped files again']/@href")
    assert list(listed(page_of(client, again), "how")) == ["years.csv", "old/late.txt"]
    assert "gone from" not in changed(client, again, **confirmed(client, again, {"encoding.old/late.txt": "koi8-r"}))
    assert documents(folder / "teas.duckdb") == [*expected, ("old/late.txt", 2000, "чай")]


@slow
def test_a_table_in_an_archive_is_metadata_and_the_report_names_the_copies(client, folder):
    text = "The pump moves water from the tank to the filter. Check the pump before every use of it."
    files = {"a.txt": text, "b.txt": "Tea.", "c.txt": text, "about/years.csv": "name,year\na,1\nb,2\nc,3\n"}
    report = finished(client, client.post(dropped(client, {"pumps.zip": zipped(files)})).json["next"])
    assert documents(folder / "pumps.duckdb") == [("a.txt", 1, text), ("b.txt", 2, "Tea."), ("c.txt", 3, text)]
    assert [one.text_content() for one in report.xpath("//*[@id = 'copies']//li")] == ["c.txt is a copy of a.txt"]


@slow
def test_files_of_one_name_in_other_folders_are_both_kept(client, folder, monkeypatch):
    changed(client, dropped(client, {"2020/report.txt": "Bad year."}), name="r")
    assert "gone from" not in changed(client, dropped(client, {"2021/report.txt": "Good times."}, "r"))
    again = dropped(client, {"2021/report.txt": "Good times again."}, "r")
    assert "“Keep both”" in client.post(again).json["problem"]
    changed(client, again, replace="both")
    assert "Passed over 1 file" in changed(client, dropped(client, {"2020/report.txt": "Bad year."}, "r"))
    expected = {"report.txt": "Bad year.", "2021/report.txt": "Good times.", "2021/report (2).txt": "Good times again."}
    assert texts(folder / "r.duckdb") == expected
    monkeypatch.setattr("duckdb_colloc.explorer.web.corpora._DOCUMENTS_ON_A_PAGE", 2)
    [onward] = page_of(client, "/corpora/documents?corpus=r").xpath("//a[. = 'Next']/@href")
    assert page_of(client, f"/corpora/documents{onward}").xpath("//@data-named") == ["2021/report (2).txt"]


@slow
def test_a_text_and_its_translation_are_aligned_at_once_or_later_and_annotated(client, folder):
    upload = dropped(client, {"manual.txt": ENGLISH, "handbuch.txt": GERMAN})
    assert "is not a language" in client.post(upload, data={"language_code": "no such"}).json["problem"]
    assert "8 of its 8 sentences are aligned" in changed(client, upload, annotate="lemmas")
    assert hits_on(page_of(client, "/search?corpus=corpus&q={move} within de: {fördern}")) == 1
    changed(client, dropped(client, {"manual.txt": ENGLISH}), language="en")
    assert "is all in en" in changed(client, "/corpora/align?corpus=manual")
    changed(client, dropped(client, {"handbuch.txt": GERMAN}, "manual"))
    assert "8 of its 8 sentences are aligned" in changed(client, "/corpora/align?corpus=manual")
    assert "Annotated 2 documents with lemmas" in changed(client, "/corpora/annotate?corpus=manual")
    assert hits_on(page_of(client, "/search?corpus=manual&q={move} within de: {fördern}")) == 1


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


def test_an_archive_is_unpacked_only_inside_the_upload_and_within_its_limits(client, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 20_000)
    archives = {"up.zip": {"../../a.txt": "Tea.", "/b.txt": "Tea."}, "deep.zip": {"d/" * 1500 + "a.txt": "Tea."}}
    archives |= {"twice.zip": {"a.txt": "Tea.", "./a.txt": "Milk."}, "large.zip": {"a.txt": "Tea. " * 5000}}
    upload = dropped(client, {name: zipped(files) for name, files in archives.items()})
    assert list(listed(page_of(client, upload), "how")) == [
        "deep.zip",
        "large.zip",
        "twice.zip",
        "up/a.txt",
        "up/b.txt",
    ]


def test_an_upload_has_limits_and_no_name_leads_outside(client, folder, monkeypatch):
    upload = dropped(client, {"a.txt": "tea"})
    for name in ("../x.txt", f"{folder}/x.txt", "a/../../x.txt", "..\\x.txt", "", "a\0", "a.txt", "a.txt/b"):
        assert "problem" in send(client, upload, {name: "tea"}), name
    assert "cannot be a name" in client.post(upload, data={"name": "../x"}).json["problem"]
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    assert "over the limit" in send(client, upload, {"b.txt": "8 bytes."})["problem"]
    assert "over the limit" in send(client, upload, {"b.txt": "x" * 2000})["problem"]
    assert [path.name for path in folder.parent.rglob("*")] == ["corpora"]
    assert list(listed(page_of(client, upload), "how")) == ["a.txt"]
