"""The tokenizer against Unicode's UAX #29, from Debian's unicode-data. docs/tokenizer.md lists the departures."""

import os
import re
from pathlib import Path
from unicodedata import category, normalize

import pytest
from helpers import rows

pytestmark = pytest.mark.slow

FOLDER = Path(os.environ.get("UNICODE_DATA", "/usr/share/unicode"), "auxiliary")
# Each matches the test cases that may differ, once their format characters are gone.
DEPARTURES = {
    "a colon parts letters": r"[^\W\d]\u0308*:\u0308*[^\W\d]",
    "a colon joins digits": r"\d:\d",
    "an initial keeps its point": r"A\u0308*\.",
    "an apostrophe joins a letter and a digit": r"[^\W\d]\u0308*'\u0308*\d|\d\u0308*'\u0308*[^\W\d]",
    "only a single inner underscore joins": r"(?<![^\W_])(?<!\w\u0308)_|_(?![^\W_])",
    "a last apostrophe is a quotation mark, in Hebrew too": r"\u05d0\u0308*'",
    "a change of script is no boundary": r"\u3031\u0308*'?\w|\w\u0308*'?\u3031",
    "a joiner with a mark on it joins nothing": r"[',.]\u0308",
    "an emoji is no part of a word": r"a\u200d[\u2701\U0001f6d1]",
}


def lines_of(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"{name} is not installed: apt-get install unicode-data")
    return [data for line in (FOLDER / name).read_text(encoding="utf-8").splitlines() if (data := line.split("#")[0])]


def tokens_of(functions, texts):
    query = """
        WITH given AS (SELECT unnest($texts) AS text, unnest(range(len($texts))) AS doc_id)
        SELECT doc_id, list(word ORDER BY position) FROM tokenize('given', strict := FALSE) GROUP BY doc_id
    """
    found = dict(rows(functions.sql(query, texts=texts)))
    return [found.get(number, []) for number in range(len(texts))]


def words_among(segments):
    return [re.sub("[\u00ad\u2060]", "", segment) for segment in segments if any(map(str.isalnum, segment))]


def test_unicodes_cases_differ_only_where_we_depart_on_purpose(functions):
    cases = [
        ["".join(chr(int(code, 16)) for code in re.findall(r"\w{4,}", segment)) for segment in line.split("÷")]
        for line in lines_of("WordBreakTest.txt")
    ]
    agreeing, used = 0, set()
    for segments, tokens in zip(cases, tokens_of(functions, list(map("".join, cases))), strict=True):
        text = re.sub("[\u00ad\u2060]", "", "".join(segments))
        if [normalize("NFC", word) for word in words_among(segments)] == words_among(tokens):
            agreeing += 1
            continue
        reasons = {reason for reason, pattern in DEPARTURES.items() if re.search(pattern, text)}
        assert reasons, ascii((segments, tokens))
        used |= reasons
    assert used == set(DEPARTURES)
    assert agreeing > 0.9 * len(cases)


def test_no_letter_digit_or_mark_of_unicodes_words_cuts_one(functions):
    characters = [
        chr(code)
        for line in lines_of("WordBreakProperty.txt")
        for first, last in re.findall(r"(\w+)(?:\.\.(\w+))? *; (?:\w+Letter|Numeric|Extend|Format|ZWJ|Katakana) ", line)
        for code in range(int(first, 16), int(last or first, 16) + 1)
    ]
    cut = tokens_of(functions, [f"a{character}a" for character in characters])
    cutting = {character for character, tokens in zip(characters, cut, strict=True) if len(tokens) != 1}
    # Enclosed letters, Han's marks, skin tones, kana's double hyphen, colons, and Arabic's decimal point.
    apart = re.compile(
        "[\u3005\u303b\U00016fe3\U00016ff0\U00016ff1\U0001f3fb-\U0001f3ff\u30a0:\ufe13\ufe55\uff1a\u066b]"
    )
    unspaced = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\uff66-\uff9f]")
    cutting = {character for character in cutting if not unspaced.match(character)}
    assert len(characters) > 30_000
    assert {character for character in cutting if category(character) != "So" and not apart.match(character)} == set()
