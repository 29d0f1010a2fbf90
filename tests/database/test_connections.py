from helpers import ROOT


def test_every_connection_is_made_where_downloads_are_turned_off():
    modules = (ROOT / "duckdb_colloc").rglob("*.py")
    assert [file.name for file in modules if "duckdb.connect(" in file.read_text(encoding="utf-8")] == ["opening.py"]
