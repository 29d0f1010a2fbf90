"""The files of sql/ and queries/: where they are, what they define, and the order they load in."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel has the folders inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent

FUNCTION_LAYERS = ("numerics", "bounds", "measures", "text", "counts", "scores", "estimators", "models", "analyses")
CORPUS_LAYERS = (*FUNCTION_LAYERS, "cache", "views")
STANDALONE_LAYERS = (*FUNCTION_LAYERS, "no_cache")


@dataclass(frozen=True)
class SqlFile:
    path: Path
    text: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def header(self) -> str:
        comments = takewhile(lambda line: line.startswith("--"), self.text.splitlines())
        return "\n".join(line.removeprefix("--").removeprefix(" ") for line in comments)

    @property
    def code(self) -> str:
        return re.sub(r"(?m)^\s*--.*\n", "", self.text)

    @property
    def body(self) -> str:
        """The query of a view or a table macro."""
        return re.split(r" AS(?: TABLE)?\n", self.code, maxsplit=1)[1].rstrip().removesuffix(";")

    @property
    def kind(self) -> str:
        """What the file defines, in the words that DROP and COMMENT ON take."""
        if "REPLACE VIEW" in self.text:
            return "VIEW"
        return "MACRO TABLE" if ") AS TABLE\n" in self.text else "MACRO"


@cache
def sql_file(relative_path: str) -> SqlFile:
    path = ROOT / f"{relative_path}.sql"
    return SqlFile(path, path.read_text(encoding="utf-8"))


@cache
def folder(relative_path: str) -> list[SqlFile]:
    return [sql_file(f"{relative_path}/{path.stem}") for path in sorted((ROOT / relative_path).glob("*.sql"))]


def statement(name: str) -> str:
    return sql_file(f"sql/storage/{name}").text


def measure_names() -> list[str]:
    return [file.name for file in folder("sql/measures") if not file.name.startswith("_")]


def definitions(layers: tuple[str, ...]) -> list[SqlFile]:
    """The layers' macros, each after those that it calls, and then their views."""
    files = [file for layer in layers for file in folder(f"sql/{layer}")]
    macros = {file.name: file for file in files if file.kind != "VIEW"}
    calls = {
        name: sorted(set(re.findall(r"(\w+)\(", file.code)) & macros.keys() - {name}) for name, file in macros.items()
    }
    views = [file for file in files if file.kind == "VIEW"]
    # The other views read `tokens` through a macro's default source.
    views.sort(key=lambda file: file.name != "tokens")
    return [macros[name] for name in TopologicalSorter(calls).static_order()] + views


@cache
def digest() -> str:
    """Changes whenever a view or macro of a corpus file does."""
    texts = (file.text for layer in CORPUS_LAYERS for file in folder(f"sql/{layer}"))
    return hashlib.sha256("".join(texts).encode()).hexdigest()
