"""The encodings that texts commonly have, and which of them some bytes seem to be in."""

import re
from itertools import islice

ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European",
    "windows-1257": "Baltic",
    "windows-1254": "Turkish",
    "windows-1253": "Greek",
    "iso-8859-7": "Greek",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp866": "Cyrillic",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "cp874": "Thai",
    "windows-1258": "Vietnamese",
    "big5": "Traditional Chinese",
    "big5hkscs": "Traditional Chinese",
    "gb18030": "Simplified Chinese",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese",
    "cp949": "Korean",
    "iso-8859-15": "Western European",
    "mac-roman": "Western European",
    "cp850": "Western European",
    "utf-16-le": "Unicode",
    "utf-16-be": "Unicode",
}
# These differ from a commoner one in too little, or fit any bytes.
_NEVER_SUGGESTED = ("iso-8859-15", "mac-roman", "cp850", "windows-1258")
_DOUBLE_BYTE = ("big5", "gb18030", "cp932", "cp949")
_NOT_ASCII = re.compile(rb"[\x80-\xff][^\n]{0,400}(?=\s|\Z)|[\x80-\xff][^\n]*")
_CONTEXT_BYTES, _MOST_STRETCHES = 40, 50


def likely_encoding(content: bytes) -> str:
    """One of ENCODINGS, to suggest. It is empty for what is no text, or is UTF-8 but for a little damage."""
    import chardet

    if b"\0" not in content:
        as_utf_8 = content.decode(errors="replace")
        if len(as_utf_8) - len(as_utf_8.encode("ascii", "ignore")) > 2 * as_utf_8.count("\ufffd"):
            return ""
        # A long text in English says little of its few other characters.
        found = islice(_NOT_ASCII.finditer(content), _MOST_STRETCHES)
        content = b"\n".join(_ascii_before(content, one.start()) + one[0] for one in found)
        if encoding := next((name for name in _DOUBLE_BYTE if _is_punctuation(content, name)), ""):
            return encoding
    offered = [name for name in ENCODINGS if name not in _NEVER_SUGGESTED]
    guess = chardet.detect(content, include_encodings=offered, empty_input_encoding="cp1252")["encoding"]
    reading = guess and content.decode(guess, "replace")
    # The first that reads it alike, as chardet has other names, and prefers the larger of two encodings.
    return next((name for name in offered if content.decode(name, "replace") == reading), "")


def _is_punctuation(content: bytes, encoding: str) -> bool:
    """English that was saved in East Asia has only its quotes and dashes to tell by, and chardet misses them."""
    signs = [sign for sign in content.decode(encoding, "replace") if not sign.isascii()]
    return "\ufffd" not in signs and 2 * sum(sign in "‘’“”–—…" for sign in signs) > len(signs)


def _ascii_before(content: bytes, place: int) -> bytes:
    return re.split(rb"[\x80-\xff]", content[max(place - _CONTEXT_BYTES, 0) : place])[-1]
