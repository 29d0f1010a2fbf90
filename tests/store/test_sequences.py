"""After any ingests, edits, renames, moves and removals, a corpus is what one ingest of its files would make."""

import random
import re
import shutil
import string

import pytest
from helpers import rows

import duckdb_colloc

STATE = (
    "SELECT COLUMNS(lambda name: name <> 'doc_id') FROM documents LEFT JOIN document_texts USING (doc_id)",
    "FROM word_counts",
    "SELECT w1, w2, n12, n1, n2, n, docs, round(conservative_mi, 9) FROM collocations",
    "SELECT name, kind, last_position - first_position FROM spans JOIN documents USING (doc_id)",
)


class Project:
    """A folder of texts. Each version of each has a marker, and so has each name."""

    def __init__(self, home, seed, words):
        self.home, self.chance, self.words = home, random.Random(seed), words
        self.folder, self.live, self.dead = home / "texts", [], set()
        self.folder.mkdir()

    def marker(self):
        return "zq" + "".join(self.chance.choices(string.ascii_lowercase, k=8))

    def sentence(self):
        return " ".join(f"w{int(self.chance.paretovariate(0.3)) % 5000}" for _ in range(10)) + ".\n"

    def add(self):
        text = "".join(self.sentence() for _ in range(self.words // 10))
        if self.chance.random() < 0.3:
            name, content = f"{self.marker()}.csv", f'text,speaker\n"{self.marker()} {text}",{self.marker()}\n'
        else:
            name, content = f"{self.marker()}.txt", f"{self.marker()} {text}"
        (self.folder / name).write_text(content)
        self.live.append(name)

    def edit(self):
        path = self.folder / self.chance.choice(self.live)
        old = self.chance.choice(markers_in(path.read_text()))
        path.write_text(path.read_text().replace(old, self.marker()))
        self.dead.add(old)

    def rename(self):
        old = self.live.pop(self.chance.randrange(len(self.live)))
        self.live.append(self.chance.choice(["", "deep/"]) + self.marker() + old[-4:])
        (self.folder / "deep").mkdir(exist_ok=True)
        (self.folder / old).rename(self.folder / self.live[-1])
        self.dead.update(markers_in(old))

    def move(self):
        self.folder = shutil.move(self.folder, self.home / f"texts{self.chance.randrange(10**6)}")

    def remove(self, corpus):
        name = self.live.pop(self.chance.randrange(len(self.live)))
        corpus.remove(self.folder / name)
        self.dead.update(markers_in(name + (self.folder / name).read_text()))

    def fresh_copy(self):
        for name in self.live:
            (copy := self.home / "fresh" / self.folder.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.folder / name, copy)
        return self.home / "fresh" / self.folder.name


def markers_in(text):
    return re.findall("zq[a-z]{8}", text)


def state(corpus):
    return [sorted(rows(corpus.sql(query)), key=repr) for query in STATE]


def check_sequence(home, seed, steps, words=60):
    """Returns the size of the file over that of the fresh one."""
    project = Project(home, seed, words)
    for _ in range(4):
        project.add()
    with duckdb_colloc.connect(path := home / "corpus.duckdb") as corpus:
        corpus.ingest(project.folder)
        for _ in range(steps):
            step = project.chance.choice(
                ["add", "add", "edit", "rename", "move", *["remove"] * (len(project.live) > 1)]
            )
            project.remove(corpus) if step == "remove" else getattr(project, step)()
            corpus.ingest(project.folder)
        found = state(corpus)
        tables = rows(corpus.sql("SELECT table_name FROM duckdb_tables()"))
        stored = "".join(str(corpus.sql(f"FROM {table}").to_pydict()) for (table,) in tables)
    with duckdb_colloc.connect(fresh := home / "fresh.duckdb") as corpus:
        corpus.ingest(project.fresh_copy())
        assert found == state(corpus)
    content = path.read_bytes()
    assert [marker for marker in project.dead if marker in stored or marker.encode() in content] == []
    assert all(marker in stored for name in project.live for marker in markers_in(name))
    return len(content) / fresh.stat().st_size


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_any_sequence_leaves_a_fresh_corpus_and_no_trace(tmp_path, seed):
    assert check_sequence(tmp_path, seed, steps=10) <= 1.2
