"""The files of sql/ and queries/. sql/README.md explains the folders."""

import re
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
# A wheel has the folders inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent


class SqlFile(NamedTuple):
    path: Path
    text: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def header(self) -> str:
        comments = takewhile(lambda line: line.startswith("--"), self.text.splitlines())
        return "\n".join(line.removeprefix("--").removeprefix(" ") for line in comments)


@cache
def folder(relative_path: str) -> list[SqlFile]:
    """Every .sql file in or below a folder."""
    return [_read(path) for path in sorted((ROOT / relative_path).rglob("*.sql"))]


def statement(name: str) -> str:
    return _read(ROOT / "sql" / "storage" / f"{name}.sql").text


def for_indexes(step: str, index: str = "") -> str:
    """The statements that `create` each index of the tokens, `add` those past $after, or `remove` documents."""
    return "".join(file.text for file in folder(f"sql/storage/indexes/{index}") if file.name == step)


def tables_of_documents() -> list[str]:
    """The stored tables that have a doc_id. A user may keep others in the file."""
    return re.findall(r"CREATE TABLE (\w+) \([^;]*\bdoc_id ", statement("tables") + for_indexes("create"))


def common_files() -> list[SqlFile]:
    """The views and macros that are the same wherever they run."""
    special = {*folder("sql/variants"), *folder("sql/storage")}
    return [file for file in folder("sql") if file not in special]


def variant_files(*variants: str) -> list[SqlFile]:
    return [file for variant in variants for file in folder(f"sql/variants/{variant}")]


def named(name: str) -> SqlFile:
    """The file that defines a view or macro."""
    return next(file for file in common_files() if file.name == name)


def measure_names() -> list[str]:
    """Those of the first release by name, and then the later ones as `_with_measures` orders their columns."""
    later = "robust_mi" + named("_with_measures").text.rpartition("robust_mi")[2]
    return sorted((file.name for file in folder("sql/public/measures")), key=lambda name: _place(name, later))


def _place(name: str, text: str) -> tuple[int, str]:
    return found.start() if (found := re.search(rf"\b{name}\b", text)) else -1, name


@cache
def digest() -> str:
    """Changes whenever anything in sql/ does."""
    import hashlib

    return hashlib.sha256("".join(file.text for file in folder("sql")).encode()).hexdigest()


@cache
def _read(path: Path) -> SqlFile:
    return SqlFile(path, path.read_text(encoding="utf-8"))
