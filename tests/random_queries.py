"""Random CQL, and a matcher that tries every span. A token is (word, tag), or None for a gap."""

import re

_QUANTIFIERS = {
    "?": (0, 1),
    "*": (0, 99),
    "+": (1, 99),
    "{2}": (2, 2),
    "{0,3}": (0, 3),
    "{1,2}": (1, 2),
    "{2,}": (2, 99),
}


def random_tokens(chance, documents=4):
    def sentence():
        words = chance.choices(["a", "A", "b", "ab", "c", "d"], [6, 2, 5, 2, 2, 1], k=chance.randint(1, 14))
        return [(word, chance.choice("NNVJ")) for word in words]

    return [[sentence() for _ in range(chance.randint(2, 8))] for _ in range(documents)]


def random_query(chance, depth=2):
    """Its text, and a function from a sentence and some starts to the places where a match can end."""
    parts = [_repeated(chance, depth) for _ in range(chance.choice([1, 2, 2, 3, 3, 4] if depth == 2 else [1, 1, 2, 3]))]

    def ends(sentence, starts):
        for _, step in parts:
            starts = step(sentence, starts)
        return starts

    return " ".join(text for text, _ in parts), ends


def hits_by_hand(documents, ends):
    """Each hit's position, and its words."""
    hits, position = [], 1
    for sentence in (sentence for document in documents for sentence in document):
        reached = 0
        for start in range(len(sentence)):
            end = min(ends(sentence, {start}) - {start}, default=0)
            if end > reached:
                hits.append((position + start, " ".join(word for word, _ in sentence[start:end])))
                reached = end
        position += len(sentence)
    return hits


def _repeated(chance, depth):
    text, once = _unit(chance, depth)
    if chance.random() < (0.3 if text == "[]" else 0.6):
        return text, once
    quantifier, (least, most) = chance.choice(list(_QUANTIFIERS.items()))

    def ends(sentence, starts):
        found = set() if least else set(starts)
        for times in range(1, min(most, len(sentence) + least) + 1):
            starts = once(sentence, starts)
            found |= starts if times >= least else set()
        return found

    return text + quantifier, ends


def _unit(chance, depth):
    if depth and chance.random() < 0.22:
        choices = [random_query(chance, depth - 1) for _ in range(chance.randint(1, 2))]
        text = f"({' | '.join(text for text, _ in choices)})"
        return text, lambda sentence, starts: set().union(*(ends(sentence, starts) for _, ends in choices))
    text, holds = ("", lambda token: True) if chance.random() < 0.3 else _condition(chance, 2)
    text = text.removeprefix("word=") if re.fullmatch(r'word="[^"]*"(%c)?', text) else f"[{text}]"
    return text, lambda sentence, starts: {i + 1 for i in starts if sentence[i:] and sentence[i] and holds(sentence[i])}


def _condition(chance, depth):
    kind = chance.choice("&|!======") if depth else "="
    if kind == "!":
        text, holds = _condition(chance, depth - 1)
        return f"!({text})", lambda token: not holds(token)
    if kind != "=":
        (left, first), (right, second) = _condition(chance, depth - 1), _condition(chance, depth - 1)
        return f"({left} {kind} {right})", lambda token: (all if kind == "&" else any)([first(token), second(token)])
    name, field, values = chance.choice([("word", 0, ["a", "b", "c", "d", "a.*", "[bc]|d"]), ("tag", 1, ["N", "V|j"])])
    expression, flag, equal = chance.choice(values), chance.choice(["", "", "%c"]), chance.random() < 0.85
    text = f'{name}{"=" if equal else "!="}"{expression}"{flag}'
    return text, lambda token: bool(re.fullmatch(expression, token[field], re.I if flag else 0)) == equal
