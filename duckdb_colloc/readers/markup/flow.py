"""Gathers running text as a page lays it out."""

import re

from .parsing import PARAGRAPH

_NUMBER = re.compile(r"[-+−]?\d").match


class Flow:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._is_raised = self._ends_word = False

    def add(self, text: str, is_raised: bool = False) -> None:
        """A raised number is a note's mark or a power, and no part of the words beside it. Raised letters are: 1st."""
        if not text:
            return
        if self._is_raised and not is_raised and self._pieces[-1][-1].isdecimal():
            self.keep_apart()
        if (is_raised and not self._is_raised and _NUMBER(text)) or (self._ends_word and text[0].isalnum()):
            self._pieces.append(" ")
        self._pieces.append(text)
        self._is_raised, self._ends_word = is_raised, False

    def keep_apart(self) -> None:
        """For something that parts two words, but puts no space before a comma."""
        self._ends_word = True

    def end_block(self) -> None:
        self.add(PARAGRAPH)

    def text(self) -> str:
        return "".join(self._pieces)
