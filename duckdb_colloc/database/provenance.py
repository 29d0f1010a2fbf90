"""What a saved result records of how it was made."""

import hashlib
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from .. import door
from ..output.terminal import escaped
from ..release import VERSION
from .recognition import blocks_of, state_of


def made_by(corpus_files: Sequence[str | os.PathLike[str]], command: str = "") -> dict[str, str]:
    """Of the command that is running, by default. A corpus in memory has no file, and so no digest."""
    record = {"Command": command or command_line(door.command), "Version": f"duckdb-colloc {VERSION}"}
    # Windows lets nobody read a file that DuckDB may write.
    with suppress(OSError):
        if digests := [_digest(os.fspath(file), state_of(file)) for file in corpus_files if os.path.isfile(file)]:
            joined = hashlib.sha256("".join(digests).encode()).hexdigest()
            record["Corpus SHA-256"] = digests[0] if len(digests) == 1 else joined
    return record


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))


def shell_word(text: str) -> str:
    """For this system's shell."""
    return _windows_word(escaped(text)) if sys.platform == "win32" else bash_word(text)


def bash_word(text: str) -> str:
    """What could move a terminal's cursor is written as its bytes."""
    if escaped(text) != text:
        signs = (sign if sign not in "\\'!" and escaped(sign) == sign else _in_hex(sign) for sign in text)
        return f"$'{''.join(signs)}'"
    return f'"{text}"' if "'" in text and not re.search(r'["$`\\!]', text) else shlex.quote(text)


def _windows_word(text: str) -> str:
    """For PowerShell, in whose single quotes nothing is special but the quotes, curly ones too."""
    return text if re.fullmatch(r"[\w.:/\\=-]+", text) else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def _in_hex(sign: str) -> str:
    return "".join(f"\\x{byte:02x}" for byte in sign.encode(errors="surrogateescape"))


@lru_cache(16)
def _digest(path: str, _state: object) -> str:
    digest = hashlib.sha256()
    for block in blocks_of(path):
        digest.update(block)
    return digest.hexdigest()
