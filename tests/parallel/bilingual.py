"""Made-up texts whose alignment is known: the translation spells each word in another alphabet, by no rule."""

import random

from helpers import rows, value

PAIRS = [
    ("The cat sleeps.", "Die Katze schläft."),
    ("The dog sleeps.", "Der Hund schläft."),
    ("A cat eats fish.", "Eine Katze frisst Fisch."),
    ("A dog eats meat.", "Ein Hund frisst Fleisch."),
    ("My cat has time.", "Meine Katze hat Zeit."),
    ("Your dog has time.", "Dein Hund hat Zeit."),
    ("One cat eats meat.", "Ein Kater frisst Fleisch."),
    ("That dog eats fish.", "Jener Hund frisst Fisch."),
    ("No cat.", "Nein."),
]


def tmx(units, languages=("en", "de")):
    variants = (
        "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in zip(languages, unit, strict=True))
        for unit in units
    )
    body = "\n".join(f"<tu>{one}</tu>" for one in variants)
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><header srclang="en"/><body>\n{body}\n</body></tmx>\n'


def sentences(seed, count):
    """Each is a list of the numbers of its words."""
    chance, words = random.Random(seed), range(400)
    return [chance.choices(words, [1 / (rank + 3) for rank in words], k=chance.randint(3, 25)) for _ in range(count)]


def spelled(sentence, language):
    letters = {"en": "abdefglmnorstu", "he": "אבגדהוזחטיכלמנ", "th": "กขคงจฉชซดตถทนบ"}[language]
    return " ".join("".join(random.Random(f"{language}{word}").choices(letters, k=3 + word % 5)) for word in sentence)


def text(some, language):
    return "".join(f"{spelled(sentence, language)}\n" for sentence in some)


def add(corpus, write, name, some, language):
    corpus.ingest(write(f"{name}.{language}.tok", text(some, language)), language=language)


def side_by_side(corpus, *languages):
    return rows(corpus.segments(languages=languages).drop_columns(["segment_id", "score"]))


def segment_count(corpus):
    return value(corpus, "SELECT count(DISTINCT segment_id) FROM alignments")
