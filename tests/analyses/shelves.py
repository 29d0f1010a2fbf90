"""One tagged and parsed corpus, with a shelf of documents for each way in which witnesses are chosen."""

import random

import pyarrow as pa
from reference import Repeated

_NOUNS = [f"{start}{vowel}t" for start in "bdfgklmp" for vowel in "aeiou"]
_WEIGHTS = [1 / (rank + 4) for rank in range(len(_NOUNS))]
ADJECTIVES = ("strong", "weak")
FOOTER = ["subscribe", "today", "for", "strong", "offers", "from", "acme", "archives", "limited", "worldwide"]
_chance = random.Random(3)


def _sentences(count, *phrase):
    """Of ten tokens each."""
    drawn = (_chance.choices(_NOUNS, _WEIGHTS, k=10 - len(phrase)) for _ in range(count))
    return [[*words[:4], *phrase, *words[4:]] for words in drawn]


def _document(length, *planted):
    """Its `planted` sentences lie anywhere among the others."""
    sentences = sum(planted, []) + _sentences(2, "weak", "milk") + _sentences(1, "strong", "milk")
    sentences += _sentences(length - len(sentences))
    _chance.shuffle(sentences)
    return sentences


def _many():
    """The first would be two passages, and has a burst. The later ones have more of a kettle, and most a footer."""
    documents = [_document(320, _sentences(24, "strong", "zork"), _sentences(9, "strong", "tea", "pot"))]
    for number in range(1, 13):
        document = _document(30, _sentences(3, "strong", "tea", "pot"), _sentences(number, "kettle"))
        documents.append(document + [FOOTER if number == 3 else Repeated(FOOTER)] * (number >= 3))
    return documents


def _few():
    """The first has three passages, and a burst in the last."""
    long = _document(500, _sentences(12, "strong", "tea", "pot"), _sentences(25, "hearth")) + _sentences(30, "blip")
    return [long, _document(40, _sentences(2, "strong", "tea", "pot")), _document(30, _sentences(3, "hearth"))]


def _copied():
    """Eleven documents, but only four that are no copies."""
    short = [_document(12, _sentences(2, "strong", "tea", "pot"), _sentences(1, "ladle")) for _ in range(3)]
    copies = [list(map(Repeated, short[number % 2])) for number in range(7)]
    return [_document(320, _sentences(10, "strong", "tea", "pot")), *short, *copies]


SHELVES = {
    "many": _many(),
    "other": [_document(30, _sentences(4, "weak", "broth"), _sentences(n % 2, "kettle")) for n in range(11)],
    "few": _few(),
    "copied": _copied(),
    None: [_document(20, _sentences(15, "stray"))],
}
DOCUMENTS = sum(SHELVES.values(), [])
YEARS = {shelf: [1900 + 10 * number for number in range(len(documents))] for shelf, documents in SHELVES.items()}


def modified(sentence):
    """Its (adjective, noun) pairs."""
    return [(word, sentence[place + 1]) for place, word in enumerate(sentence) if word in ADJECTIVES]


def write(folder):
    """The files, and the table of their metadata. An author wrote three documents in a row."""
    files, about = [], []
    for shelf, documents in SHELVES.items():
        for number, (document, year) in enumerate(zip(documents, YEARS[shelf], strict=True)):
            files.append(folder / f"{len(files):02}.conllu")
            files[-1].write_text("\n".join(map(_as_conllu, document)))
            about.append(
                {"name": files[-1].name, "shelf": shelf, "year": year, "author": f"{shelf} {'abcde'[number // 3]}"}
            )
    return files, pa.Table.from_pylist(about)


def _as_conllu(sentence):
    lines = ""
    for number, word in enumerate(sentence, 1):
        tag, head, relation = ("ADJ", number + 1, "amod") if word in ADJECTIVES else ("NOUN", 0, "root")
        lines += f"{number}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
    return lines
