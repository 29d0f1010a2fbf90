-- One row per link that a sketch counts between two tokens of a relation with annotations: doc_id, sentence_id, and
-- for the head and the dependent their position, lemma and tag, and what each calls the other.
CREATE OR REPLACE MACRO _grammar_links(parsed) AS TABLE
WITH _parsed AS MATERIALIZED (
    SELECT
        doc_id, sentence_id, position, lemma, pos, head, deprel,
        _relation_label(deprel, pos) AS label
    FROM query_table(parsed)
),

-- In Universal Dependencies the later words of "in spite of" or "at least" hang on the first.
_fixed_endings AS MATERIALIZED (
    SELECT doc_id, head AS position, string_agg(lemma, ' ' ORDER BY position) AS ending
    FROM _parsed
    WHERE label IN ('fixed', 'mwe')
    GROUP BY doc_id, head
),

_expressions AS NOT MATERIALIZED (
    SELECT _parsed.* REPLACE (lemma || coalesce(' ' || ending, '') AS lemma)
    FROM _parsed
    LEFT JOIN _fixed_endings USING (doc_id, position)
),

-- A preposition hangs on its noun there. Of several, the first and the last are kept.
_case_markers AS (
    SELECT
        doc_id,
        head AS position,
        lower(concat_ws(' ', arg_min(lemma, position), if(count(*) > 1, arg_max(lemma, position), NULL))) AS preposition
    FROM _expressions
    WHERE label = 'case' AND lemma NOT IN ('''s', '’s', '''')
    GROUP BY doc_id, head
),

_through_prepositions AS (
    SELECT doc_id, sentence_id, position, lemma, pos, head, preposition
    FROM _parsed
    INNER JOIN _case_markers USING (doc_id, position)
    WHERE label IN ('nmod', 'obl')
    UNION ALL
    -- In spaCy's English, and in TIGER, the noun hangs on the preposition.
    SELECT
        noun.doc_id, noun.sentence_id, noun.position, noun.lemma, noun.pos, marker.head,
        lower(marker.lemma) AS preposition
    FROM _parsed AS noun
    INNER JOIN _parsed AS marker ON noun.doc_id = marker.doc_id AND noun.head = marker.position
    WHERE noun.label = 'pobj' AND marker.label IN ('prep', 'agent', 'dative')
),

_dependents AS (
    SELECT doc_id, sentence_id, position, lemma, pos, head, of_head, of_dependent
    FROM _expressions
    INNER JOIN _relation_names() USING (label)
    WHERE (deprel = 'dative' AND pos = 'ADP') IS NOT TRUE
    UNION ALL
    -- In TIGER the last conjunct hangs on the conjunction.
    SELECT
        conjunct.doc_id, conjunct.sentence_id, conjunct.position, conjunct.lemma, conjunct.pos,
        if(earlier.label = 'cd', earlier.head, earlier.position) AS head, 'and/or' AS of_head, 'and/or' AS of_dependent
    FROM _parsed AS conjunct
    INNER JOIN _parsed AS earlier ON conjunct.doc_id = earlier.doc_id AND conjunct.head = earlier.position
    WHERE conjunct.deprel IN ('cj', 'CJ')
    UNION ALL
    SELECT * EXCLUDE (preposition), preposition || ' ...' AS of_head, '... ' || preposition AS of_dependent
    FROM _through_prepositions
    UNION ALL
    -- Without a preposition it is a genitive, or what English would call a compound.
    SELECT doc_id, sentence_id, position, lemma, pos, head, of_head, of_dependent
    FROM (SELECT * FROM _parsed ANTI JOIN _case_markers USING (doc_id, position) WHERE label = 'nmod')
    INNER JOIN _relation_names() AS named ON named.label = 'compound'
)

SELECT
    dependent.doc_id,
    dependent.sentence_id,
    governor.position AS head_position,
    governor.lemma AS head_lemma,
    governor.pos AS head_pos,
    dependent.position AS dependent_position,
    dependent.lemma AS dependent_lemma,
    dependent.pos AS dependent_pos,
    of_head,
    of_dependent
FROM _dependents AS dependent
INNER JOIN _parsed AS governor ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
WHERE governor.lemma IS NOT NULL AND dependent.lemma IS NOT NULL;
