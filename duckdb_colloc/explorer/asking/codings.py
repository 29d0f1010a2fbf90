"""A saved sheet of lines and its categories. Each change reads the files afresh, so it undoes no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ...analyses.coding.sheets import COLUMNS, DISCARD, is_discarded, read_sheet
from ...analyses.core.work import Work
from ...errors import CollocError
from ...output.saving import writing_text
from ...output.spreadsheets import write_guarded_csv

MOST_LINES = 2000
# j and k move, and x discards.
KEYS = "123456789abcdefghi"
_LONGEST_CATEGORY = 40


@dataclass(frozen=True)
class Coding:
    work: Work
    name: str

    @property
    def about(self) -> dict[str, Any]:
        return self.work.read("coding", self.name)

    def sheet(self) -> pa.Table:
        return read_sheet(self.work.sheet(self.name))

    def categories(self, codes: Sequence[str]) -> list[str]:
        """With any that were typed into the sheet elsewhere."""
        named = [*map(str, self.about.get("categories") or ()), *codes]
        return [code for code in dict.fromkeys(named) if code and not is_discarded(code)]

    def begin(self, lines: pa.Table, categories: str, about: dict[str, Any]) -> None:
        about = {"categories": _checked(categories.split(",")), **about}
        path = self.work.path("coding", self.name, ".csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._write(lines.select(COLUMNS[:-1]), [""] * len(lines))
        # This file makes it a coding, so it comes last.
        try:
            self.work.write("coding", self.name, about)
        except OSError:
            path.unlink()
            raise

    def extend(self, lines: pa.Table, about: dict[str, Any]) -> None:
        sheet, more = self.sheet(), lines.select(COLUMNS[:-1])
        # By place, as the columns that were added to the sheet elsewhere may share a name.
        added = [*more.columns, *[pa.nulls(len(more))] * (sheet.num_columns - more.num_columns)]
        columns = [old.to_pylist() + new.to_pylist() for old, new in zip(sheet.columns, added, strict=True)]
        self._write(pa.table(columns, sheet.column_names), sheet["code"].to_pylist() + [""] * len(more))
        self.work.write("coding", self.name, about)

    def set(self, line: int, ref: str, was: str, code: str) -> bool:
        """False, with nothing written, if the line is not as the page last saw it."""
        sheet = self.sheet()
        codes = sheet["code"].to_pylist()
        if code not in ("", DISCARD, *self.categories(codes)):
            raise CollocError(f"There is no category “{code}” any more. Reload the page.")
        if not 0 <= line < len(codes) or sheet["ref"][line].as_py() != ref or codes[line] not in (was, code):
            return False
        self._write(sheet, [*codes[:line], code, *codes[line + 1 :]])
        return True

    def add_categories(self, typed: str) -> None:
        self._recategorise(lambda known: [*known, *typed.split(",")])

    def rename(self, old: str, new: str, may_merge: bool) -> None:
        [new], sheet = _checked([new]), self.sheet()
        if old not in (known := self.categories(sheet["code"].to_pylist())):
            raise CollocError(f"There is no category “{old}” any more. Reload the page.")
        if new != old and new in known and not may_merge:
            raise CollocError(f"There is a category “{new}” already. To make the two one for good, tick “Merge”.")
        self._write(sheet, [new if code == old else code for code in sheet["code"].to_pylist()])
        self._recategorise(lambda known: [new if code == old else code for code in known])

    def _recategorise(self, changed: Callable[[list[str]], list[str]]) -> None:
        categories = _checked(changed(self.categories(self.sheet()["code"].to_pylist())))
        self.work.write("coding", self.name, self.about | {"categories": categories})

    def _write(self, sheet: pa.Table, codes: list[str]) -> None:
        place, column = COLUMNS.index("code"), pa.array(codes, pa.string())
        sheet = (sheet.set_column if sheet.num_columns > place else sheet.add_column)(place, "code", column)
        with writing_text(self.work.path("coding", self.name, ".csv")) as file:
            write_guarded_csv(sheet, file)


def _checked(typed: Sequence[str]) -> list[str]:
    categories = list(dict.fromkeys(filter(None, (" ".join(one.split()) for one in typed))))
    if not 0 < len(categories) <= len(KEYS):
        raise CollocError(f"Give 1 to {len(KEYS)} categories, with commas between them.")
    for category in categories:
        if is_discarded(category):
            raise CollocError(f"“{DISCARD}” is always there, for false hits. Leave it out.")
        if len(category) > _LONGEST_CATEGORY or "\0" in category or category.startswith("'"):
            raise CollocError(f"A category has up to {_LONGEST_CATEGORY} characters, and no apostrophe at its start.")
    return categories
