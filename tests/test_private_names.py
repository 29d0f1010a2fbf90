"""Python calls the public macros, so that the stock shell gets whatever it does."""

import ast
import re

from helpers import ROOT

from duckdb_colloc.database import catalog

PACKAGE = ROOT / "duckdb_colloc"
MAY_NAME_THEM = [PACKAGE / "store", PACKAGE / "database", PACKAGE / "analyses" / "patterns"]
PRIVATE = {file.name for file in catalog.folder("sql/private")}


def private_macros_in(code):
    """Those that its strings call."""
    texts = [one.value for one in ast.walk(ast.parse(code)) if isinstance(one, ast.Constant)]
    names = {name for text in texts if isinstance(text, str) for name in re.findall(r"(?<![\w$])(_\w+)\s*\(", text)}
    return {name for name in names if name in PRIVATE or name.startswith("_body_of_")}


def test_a_call_is_seen_in_any_string_and_not_among_pythons_own_names():
    assert private_macros_in('query = f"FROM _lines({one}) JOIN _body_of_pmi (1)"') == {"_lines", "_body_of_pmi"}
    assert private_macros_in('def _lines(): return _lines() + "FROM hit_lines()"') == set()


def test_only_storage_and_the_query_compiler_name_a_private_macro():
    files = [file for file in PACKAGE.rglob("*.py") if not set(file.parents) & set(MAY_NAME_THEM)]
    named = {str(file.relative_to(PACKAGE)): private_macros_in(file.read_text(encoding="utf-8")) for file in files}
    assert {file: names for file, names in named.items() if names} == {}
