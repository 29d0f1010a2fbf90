"""Random CQL, and a matcher that tries every span.

A pattern is a function from a document and some states to the states that it can lead to. A state is the place of the
next token, and what the match has noted: the places of labelled tokens, and where the regions that it opened end.
"""

import re
from typing import NamedTuple

_QUANTIFIERS = {
    "?": (0, 1),
    "*": (0, 99),
    "+": (1, 99),
    "{2}": (2, 2),
    "{0,3}": (0, 3),
    "{1,2}": (1, 2),
    "{2,}": (2, 99),
}


class Document(NamedTuple):
    """A token is (word, tag), or None for a gap. A region is its first place, and the place after its last."""

    tokens: list
    regions: dict
    # The tokens of the documents before and after it.
    before: tuple = ()
    after: tuple = ()

    def around(self, kind, first, end):
        return [region for region in self.regions[kind] if region[0] <= first and end <= region[1]]

    def without(self, tag):
        return self._replace(tokens=[None if token[1] == tag else token for token in self.tokens])


def random_documents(chance, count=4):
    return [_document(chance) for _ in range(count)]


def as_tagged(document):
    return "\n".join(" ".join(map("/".join, document.tokens[first:end])) for first, end in document.regions["s"])


def spans_of(documents):
    spans, position = [], 1
    for doc_id, document in enumerate(documents, 1):
        for kind in ("p", "np"):
            spans += [(kind, doc_id, position + first, position + end - 1) for first, end in document.regions[kind]]
        position += len(document.tokens)
    return spans


def hits_by_hand(documents, find):
    """Each hit's first and last position, and its target's."""
    hits, position = [], 1
    for number, document in enumerate(documents):
        before, after = (
            [token for one in some for token in one.tokens] for some in (documents[:number], documents[number + 1 :])
        )
        document = document._replace(before=before, after=after)
        for first, end, target in sorted(find(document), key=lambda hit: hit[:2]):
            hits.append((position + first, position + end - 1, None if target is None else position + target))
        position += len(document.tokens)
    return hits


def random_query(chance):
    """Its text, and a function from a document to its hits."""
    text, find = _match(chance, 2)
    form = chance.choice(["plain"] * 12 + ["containing", "within", "expand", "meet", "union"])
    if form == "plain":
        return text, find
    kind = chance.choice(["s", "p", "np"])
    if form == "expand":
        return f"{text} expand to {kind}", lambda document: _expanded(document, kind, find(document))
    if form in ("meet", "union"):
        return _combination(chance, form, kind)
    sign = chance.choice(["", "!"])
    if form == "within":
        return f"{text} !within <{kind}/>", lambda d: {hit for hit in find(d) if not d.around(kind, *hit[:2])}

    def containing(document):
        regions = [(first, end, None) for first, end in document.regions[kind] if document.tokens[first]]
        inner = find(document)
        return {one for one in regions if any(one[0] <= hit[0] and hit[1] <= one[1] for hit in inner) != bool(sign)}

    return f"<{kind}/> {sign}containing ({text})", containing


def _document(chance):
    tokens, regions = [], {"s": [], "p": [], "np": []}
    for _ in range(chance.randint(2, 4)):
        paragraph = len(tokens)
        for _ in range(chance.randint(1, 3)):
            words = chance.choices(["a", "A", "b", "ab", "c", "d"], [6, 2, 5, 2, 2, 1], k=chance.randint(1, 11))
            first, end = len(tokens), len(tokens) + len(words)
            tokens += [(word, chance.choice("NNVJ")) for word in words]
            regions["s"].append((first, end))
            cuts = sorted({chance.randint(first, end) for _ in range(4)})
            regions["np"] += [pair for pair in zip(cuts, cuts[1:], strict=False) if chance.random() < 0.7]
        regions["p"].append((paragraph, len(tokens)))
    return Document(tokens, regions | {"text": [(0, len(tokens))]})


def _expanded(document, kind, hits):
    targets = {}
    for first, end, target in hits:
        starts, ends = document.around(kind, first, first + 1), document.around(kind, end - 1, end)
        targets.setdefault((starts[0][0] if starts else first, ends[0][1] if ends else end), []).append(target)
    return {(*span, min((one for one in each if one is not None), default=None)) for span, each in targets.items()}


def _combination(chance, form, kind):
    (left, first), (right, second) = _condition(chance, 1, []), _condition(chance, 1, [])

    def places(document, holds, anywhere=False):
        tokens = [*document.before, *document.tokens, *document.after] if anywhere else document.tokens
        return {n for n, token in enumerate(tokens, -len(document.before) * anywhere) if token and holds(token, {})}

    if form == "union":
        return f"(union [{left}] [{right}])", lambda d: {(n, n + 1, None) for n in places(d, first) | places(d, second)}
    low, high = sorted(chance.choices(range(-3, 4), k=2))
    window = chance.choice([kind, f"{low} {high}"])

    def meets(document, one, other):
        if window == kind:
            return document.around(kind, min(one, other), max(one, other) + 1)
        return low <= other - one <= high

    def find(d):
        others = places(d, second, anywhere=True)
        return {(n, n + 1, None) for n in places(d, first) if any(meets(d, n, other) for other in others)}

    return f"MU(meet [{left}] [{right}] {window})", find


def _match(chance, depth):
    labels = []
    text, pattern = _series(chance, depth, labels)
    for kind in chance.choices(["s", "p", "np"], k=chance.choice([0, 0, 0, 0, 1, 1, 2])):
        if f"{kind}>" not in text:
            text, pattern = _tagged(chance, kind, text, pattern)
    constraint, holds = "", lambda token, labelled: True
    if set(labels) - {"target"} and chance.random() < 0.6:
        constraint, holds = _condition(chance, 1, [*labels, "match", "matchend"], is_global=True)
    scope = chance.choice(["s", "s", "s", "s", "p", "np", "text", 4])

    def find(document):
        by_end = {}
        for start in reversed(range(len(document.tokens))):
            regions = [(0, start + scope)] if scope == 4 else document.around(scope, start, start + 1)
            reach = document._replace(tokens=document.tokens[: regions[0][1] if regions else 0])
            matches = []
            for end, noted in pattern(reach, {(start, frozenset())}):
                places = dict(noted) | {"match": start, "matchend": end - 1}
                if end > start and holds(None, _labelled(document, places)):
                    matches.append((end, -places.get("target", -1)))
            if matches:
                end, target = min(matches)
                by_end[end] = (start, end, None if target == 1 else -target)
        return set(by_end.values())

    return text + f" :: {constraint}" * bool(constraint) + f" within {scope}" * (scope != "s"), find


def _tagged(chance, kind, text, pattern):
    opens, closes = chance.choice([(True, False), (False, True), (True, True)])
    # A query does not start with a closing tag.
    lead, tail = chance.choice(["", "", "[] "]) if opens else "[] ", chance.choice(["", "", " []"])

    def step(document, states):
        return {(place + 1, noted) for place, noted in states if any(document.tokens[place : place + 1])}

    def tagged(document, states):
        found = set()
        for state in step(document, states) if lead else states:
            regions = [one for one in document.regions[kind] if one[0] == state[0] and step(document, {state})]
            ends = [end for _, end in (regions if opens else document.regions[kind])]
            if regions or not opens:
                found |= {one for one in pattern(document, {state}) if not closes or one[0] in ends}
        return step(document, found) if tail else found

    return f"{lead}{f'<{kind}> ' * opens}{text}{f' </{kind}>' * closes}{tail}", tagged


def _series(chance, depth, labels):
    count = chance.choice([1, 2, 2, 3, 3, 4] if depth == 2 else [1, 1, 2, 3])
    parts = [_repeated(chance, depth, labels) for _ in range(count)]

    def series(document, states):
        for _, part in parts:
            states = part(document, states)
        return states

    return " ".join(text for text, _ in parts), series


def _repeated(chance, depth, labels):
    text, once = _unit(chance, depth, labels)
    if chance.random() < (0.35 if text == "[]" else 0.7):
        return text, once
    quantifier, (least, most) = chance.choice(list(_QUANTIFIERS.items()))

    def repeated(document, states):
        found = set() if least else set(states)
        for times in range(1, most + 1):
            states = once(document, states) - found
            found |= states if times >= least else set()
        return found

    return text + quantifier, repeated


def _unit(chance, depth, labels):
    if depth and chance.random() < 0.18:
        choices = [_series(chance, depth - 1, labels) for _ in range(chance.randint(1, 2))]
        text = f"({' | '.join(text for text, _ in choices)})"
        return text, lambda document, states: set().union(*(choice(document, states) for _, choice in choices))
    text, holds = ("", lambda token, labelled: True) if chance.random() < 0.3 else _condition(chance, 2, labels)
    text = text.removeprefix("word=") if re.fullmatch(r'word="[^"]*"(%c)?', text) else f"[{text}]"
    label = chance.choice(["x", "y", "target", *[None] * 12])
    label = None if label in labels else label
    labels += [label] * bool(label)

    def token(document, states):
        return {
            (place + 1, frozenset((dict(noted) | {label: place}).items()) if label else noted)
            for place, noted in states
            if any(document.tokens[place : place + 1])
            and holds(document.tokens[place], _labelled(document, dict(noted)))
        }

    return {None: "", "target": "@"}.get(label, f"{label}:") + text, token


def _labelled(document, places):
    return {label: document.tokens[place] for label, place in places.items()}


def _condition(chance, depth, labels, is_global=False):
    kind = chance.choice("&|!======") if depth else "="
    if kind == "!":
        text, holds = _condition(chance, depth - 1, labels, is_global)
        return f"!({text})", lambda *tokens: not holds(*tokens)
    if kind != "=":
        (left, first), (right, second) = (_condition(chance, depth - 1, labels, is_global) for _ in range(2))
        return f"({left} {kind} {right})", lambda *tokens: (all if kind == "&" else any)(
            [first(*tokens), second(*tokens)]
        )
    name, field, values = chance.choice([("word", 0, ["a", "b", "c", "d", "a.*", "[bc]|d"]), ("tag", 1, ["N", "V|j"])])
    expression, flag, equal = chance.choice(values), chance.choice(["", "", "%c"]), chance.random() < 0.85
    owner = chance.choice(labels) if is_global else None
    other = chance.choice(labels) if labels and chance.random() < 0.5 else None

    def holds(token, labelled):
        left, right = labelled.get(owner) if owner else token, labelled.get(other) if other else (expression,) * 2
        return bool(left and right) and bool(re.fullmatch(right[field], left[field], re.I if flag else 0)) == equal

    value = f"{other}.{name}" if other else f'"{expression}"'
    return f"{f'{owner}.' * is_global}{name}{'=' if equal else '!='}{value}{flag}", holds
