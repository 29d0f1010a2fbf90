"""A small parsed corpus, in which some words and metadata are markup, and ways to read the explorer's pages."""

import csv
import io
import random
import subprocess
from contextlib import contextmanager

import lxml.html
from helpers import COMMAND

TOKEN = "the-token"
SCRIPT, IMAGE, FORMULA = "<script>alert(1)</script>", '"><img/src=x/onerror=alert(2)>', "=cmd|'/C calc'!A0"
SHELL_WORDS = "-x$(false)`false`'\\"
HOSTILE = [SCRIPT, IMAGE, FORMULA, SHELL_WORDS, "red\x1b[31m\u202eder"]
HOSTILE_COLUMN, HOSTILE_VALUE = '<b id="bold">', "=1+1'); DROP TABLE _words; --</option><script>alert(3)</script>"
NOUNS = {"news": ["vote", "tax", "tea", "Tea", "Hà Nội"], "romance": ["heart", "kiss", "tea", "rose"], "odd": HOSTILE}
_ADJECTIVES = {"tea": "strong", "vote": "close", "heart": "warm", "tax": "heavy"}
_HEBREW = [("אני", "אני", "PRON", 2, "nsubj"), ("שותה", "שתה", "VERB", 0, "root"), ("תה", "תה", "NOUN", 2, "obj")]


def _sentence(chance, nouns):
    first, second, third = chance.choices(nouns, k=3)
    adjective = _ADJECTIVES.get(first) if chance.random() < 0.7 else None
    verb = chance.choice(["make", "take", "love"])
    tokens = [
        ("The", "the", "DET", 3, "det"),
        (*[adjective or chance.choice(["old", "new", "strong"])] * 2, "ADJ", 3, "amod"),
        (first, first.lower(), "NOUN", 4, "nsubj"),
        (verb + chance.choice(["s", "s", ""]), verb, "VERB", 0, "root"),
        (second, second.lower(), "NOUN", 4, "obj"),
        ("of", "of", "ADP", 7, "case"),
        (third, third.lower(), "NOUN", 5, "nmod"),
        (".", ".", "PUNCT", 4, "punct"),
    ]
    return _conllu(tokens)


def _conllu(tokens):
    return "".join(
        f"{number}\t{word}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for number, (word, lemma, tag, head, relation) in enumerate(tokens, 1)
    )


def write_documents(folder):
    """Returns their metadata."""
    chance, metadata = random.Random(1), []
    for number, genre in enumerate(["news"] * 12 + ["romance"] * 11 + ["odd"] * 2):
        sentences = [_sentence(chance, NOUNS[genre]) for _ in range(8)] + [_conllu(_HEBREW)] * 8 * (genre == "odd")
        (folder / f"{number:02}.conllu").write_text("\n".join(sentences), encoding="utf-8")
        odd = HOSTILE_VALUE if genre == "odd" else None
        about = {"genre": genre, "year": 1900 + number, HOSTILE_COLUMN: odd, "mood": ("calm", "grim", None)[number % 3]}
        metadata.append({"name": f"{number:02}.conllu"} | about)
    return metadata


def page_of(client, address, status=200):
    response = client.get(address)
    assert response.status_code == status, lxml.html.fromstring(response.text).xpath("//p/text()")
    return lxml.html.fromstring(response.text)


def column(page, key):
    return [cell.text_content() for cell in page.xpath("//*[@data-column = $key]", key=key)]


def downloaded(client, address, panel):
    """The rows of a panel's CSV file."""
    response = client.get(f"{address}&download={panel}.csv")
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def hits_on(page):
    return int(page.get_element_by_id("lines-title").text_content().split()[0].replace(",", ""))


def recipe(page, panel, language):
    return page.xpath("//*[@id = $id]//*[@data-language = $name]/pre", id=panel, name=language)[0].text_content()


def words_of(command):
    """As bash reads them."""
    return subprocess.check_output(["bash", "-c", f"printf '%s\\0' {command}"]).decode().split("\0")[:-1]


@contextmanager
def served(*arguments):
    """The address that the command prints."""
    with server_of(*arguments) as (_, address):
        yield address


@contextmanager
def server_of(*arguments):
    command = [*COMMAND, "serve", *map(str, arguments), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()
