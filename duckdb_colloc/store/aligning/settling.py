"""Aligns each text that has gained a document, or whose documents were cut anew, since it was last aligned."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import pyarrow as pa

from ...database.catalog import statement
from ...database.engine import Engine, literal, quoted
from ...errors import CollocError
from ...output.terminal import counted, hint
from ..ledger.history import record_alignment
from .files import require_equal_lengths
from .rules import ALIGNED, GIVEN, Member, Rule, digest_of, rules_of

NO_PARTNER, NO_TRANSLATION, AMBIGUOUS, REPEATED_IDS = "no partner", "no translation", "ambiguous", "repeated ids"
_ADVICE = {
    NO_PARTNER: "No text in another language goes with {}.",
    NO_TRANSLATION: "Not aligned, as they do not read as translations of each other: {}.",
    AMBIGUOUS: "Not aligned, as each of their languages has several texts that could be the partner: {}.",
    REPEATED_IDS: "Ids that occur twice in a language were left out, in {}. Add --pair, or give --by several ids.",
}
_MOST_NAMED = 4
_MEMBERS = """
    SELECT doc_id, _languages.language, coalesce({}, _languages.language) FROM _languages JOIN _documents USING (doc_id)
"""
_FORGET = "CREATE TEMP TABLE _removed AS SELECT unnest($doc_ids::BIGINT[]) AS doc_id;{}DROP TABLE _removed"
_NOTE = (
    "INSERT INTO _aligned SELECT unnest($doc_ids::BIGINT[]), unnest($digests::VARCHAR[]), unnest($problems::VARCHAR[])"
)
_NAMES = "SELECT name FROM _documents WHERE doc_id IN (SELECT unnest($doc_ids::BIGINT[])) ORDER BY doc_id"


def align(engine: Engine, pair: str | None, by: tuple[str, ...]) -> pa.Table:
    """Returns a row for each document."""
    with engine.change():
        if len(languages := [code for (code,) in engine.rows("SELECT language FROM corpus_languages()")]) < 2:
            has = f"is all in {languages[0]}" if languages else "has no text of a known language"
            raise CollocError(
                f"This corpus {has}. Add the translations with `ingest`, and their --language if need be."
            )
        record_alignment(engine, ALIGNED, Rule.asked_for(engine, pair, by)._asdict())
        # What failed before is tried, and reported, again.
        engine.rows("DELETE FROM _aligned WHERE problem IS NOT NULL")
        settle_alignments(engine)
        return engine.table(statement("aligning/report"))


def settle_alignments(engine: Engine, links_words: bool = True) -> None:
    """The last step of a change to the text or its metadata, before the caches are refreshed."""
    known = dict(engine.rows("SELECT doc_id, digest FROM _aligned"))
    digests: dict[int, str] = {}
    stale = defaultdict[Rule, list[list[Member]]](list)
    covered = {rule: names for rule in rules_of(engine) if (names := rule.texts(engine))}
    # A later rule takes from an earlier one only the documents that it finds a partner for.
    for (rule, names), fewest in [(one, fewest) for fewest in (2, 1) for one in covered.items()]:
        for text in _texts(engine, rule, names, digests, 1 if rule is GIVEN else fewest):
            if any(known.get(member.doc_id) != digests[member.doc_id] for member in text):
                stale[rule].append(text)
    tried = [member.doc_id for texts in stale.values() for text in texts for member in text]
    if gone := [doc_id for doc_id in known if doc_id not in digests] + tried:
        engine.script(_FORGET.format(statement("aligning/forget")), doc_ids=gone)
    if not tried:
        return
    engine.task = "Aligning"
    after = engine.value("SELECT coalesce(max(segment_id), 0) FROM _segments")
    problems: dict[int, str] = {}
    for rule, texts in stale.items():
        problems |= _add_segments(engine, rule, texts)
    engine.rows(_NOTE, doc_ids=tried, digests=list(map(digests.get, tried)), problems=list(map(problems.get, tried)))
    for problem, advice in _ADVICE.items():
        if doc_ids := [doc_id for doc_id in problems if problems[doc_id] == problem]:
            hint(advice.format(_named(engine, doc_ids)))
    if links_words:
        from .linking import link_segments

        link_segments(engine, after)


def _texts(
    engine: Engine, rule: Rule, names: dict[int, str], digests: dict[int, str], fewest: int
) -> Iterator[list[Member]]:
    """Those that have the `fewest` documents without a digest yet. Each gets one, of all that pairs it."""
    variety = "_documents.language::VARCHAR" if "language" in engine.column_types("_documents") else "NULL"
    texts = defaultdict(list)
    for member in sorted(map(Member._make, engine.rows(_MEMBERS.format(variety)))):
        if member.doc_id in names and member.doc_id not in digests:
            texts[names[member.doc_id]].append(member)
    for name, text in texts.items():
        if len(text) >= fewest:
            digests |= {member.doc_id: digest_of(repr((rule, name, member.variety))) for member in text}
            yield text


def _add_segments(engine: Engine, rule: Rule, texts: list[list[Member]]) -> dict[int, str]:
    """Returns the problems of their documents."""
    problems, usable = dict[int, str](), []
    for text in texts:
        varieties = {member.variety if rule.by else member.language for member in text}
        if rule is GIVEN and len(varieties) < len(text):
            raise CollocError(
                f"Of {_named(engine, [member.doc_id for member in text])}, two are taken to be in the same language. "
                "Name each file or column by its language, as in news.en and news.de."
            )
        if len(varieties) > 1 and (rule.by or _has_original(text)):
            usable.append(text)
        else:
            problems |= {member.doc_id: AMBIGUOUS if len(varieties) > 1 else NO_PARTNER for member in text}
    if not usable:
        return problems
    if rule is GIVEN:
        require_equal_lengths(engine)
    if rule.by:
        problems |= dict.fromkeys(_match_ids(engine, rule.by, usable), REPEATED_IDS)
    else:
        from .by_sentences import find_sides

        find_sides(engine, usable)
    placed = {doc_id for (doc_id,) in engine.rows("SELECT DISTINCT doc_id FROM _new_sides")}
    engine.script(statement("aligning/add_segments"))
    lacking = (member.doc_id for text in usable for member in text if member.doc_id not in placed)
    return dict.fromkeys(lacking, NO_PARTNER if rule.by else NO_TRANSLATION) | problems


def _has_original(text: list[Member]) -> bool:
    """A language may have several translations, but then another must have one text that they all translate."""
    return 1 in Counter(member.language for member in text).values()


def _match_ids(engine: Engine, columns: tuple[str, ...], texts: list[list[Member]]) -> list[int]:
    """Leaves the sides in the TEMP table _new_sides, and returns the documents in which ids repeat."""
    of_spans = [name for name in columns if name in engine.column_types("_spans")]
    places, stretches = "first_position, last_position", "_spans" if of_spans else "_extents"
    if len(of_spans) > 1:
        places = "stretch_start AS first_position, stretch_end AS last_position"
        stretches = f"stretches([{', '.join(map(literal, of_spans))}])"
    # Universal Dependencies numbers the sentences that one was cut into.
    ids = " || chr(31) || ".join(
        rf"regexp_replace({'marked' if name in of_spans else '_documents'}.{quoted(name)}::VARCHAR, '/part\d+$', '')"
        for name in columns
    )
    identified = f"SELECT doc_id, {places}, {ids} AS id FROM {stretches} AS marked JOIN _documents USING (doc_id)"
    members = [{"text_id": number, **member._asdict()} for number, text in enumerate(texts) for member in text]
    with engine.lent("_members", pa.Table.from_pylist(members)):
        engine.script(f"CREATE TEMP VIEW _identified AS {identified};{statement('aligning/match_ids')}")
    repeating = engine.rows("SELECT DISTINCT doc_id FROM _id_runs WHERE is_ambiguous")
    engine.script("DROP TABLE _id_runs; DROP VIEW _identified")
    return [doc_id for (doc_id,) in repeating]


def _named(engine: Engine, doc_ids: list[int]) -> str:
    names = ", ".join(name for (name,) in engine.rows(_NAMES, doc_ids=sorted(doc_ids)[:_MOST_NAMED]))
    return names + f" and {counted(len(doc_ids) - _MOST_NAMED, 'other document')}" * (len(doc_ids) > _MOST_NAMED)
