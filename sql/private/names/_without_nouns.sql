-- Some _capitals, of which those of nouns are explained and lead no run. In German every noun has a capital. A name is
-- then a word that occurs three times and hardly ever has an article, a number or an adjective. Tags tell better.
CREATE OR REPLACE MACRO _without_nouns(capitals, cased, lexicon) AS TABLE
WITH _german_documents AS (
    SELECT first_position, last_position
    FROM _stored('_extents')
    SEMI JOIN (SELECT doc_id FROM _stored('_languages') WHERE language IN ('de', 'lb', 'gsw', 'nds')) USING (doc_id)
),

_german_text AS MATERIALIZED (SELECT block, bit_or(bits) AS bits FROM _in_blocks('_german_documents') GROUP BY block),

_in_german AS MATERIALIZED (SELECT * FROM _within(capitals, '_german_text')),

_german_tokens AS NOT MATERIALIZED (SELECT * FROM _within(cased, '_german_text')),

_word_kinds AS MATERIALIZED (
    SELECT
        id,
        CASE
            WHEN regexp_full_match(
                word,
                '(?i)d(e[mnrs]|ie|as)|[ai]m|[ai]ns|vom|zu[mr]|beim|([dkms]?ein|ihr|unser|eur|dies|jen|jed|all'
                || '|viel|welch)(e[mnrs]?)?|zwei|drei|vier|fünf|zehn'
            ) THEN 'article'
            WHEN regexp_matches(word, '^\d') THEN 'number'
            WHEN regexp_full_match(word, '\p{Ll}.*(ig|ich|isch|al|ell|iv|bar|end|sam|los|er|oß|neu|gut)e[mnrs]?')
                THEN 'adjective'
            WHEN regexp_full_match(word, '\p{Ll}.*e[mnrs]?') THEN 'inflected'
            WHEN regexp_full_match(word, '.*(ung|heit|keit|schaft|ion|tät)(en)?|Sie|Ihnen|Herrn?|Frau') THEN 'no name'
        END AS kind
    FROM query_table(lexicon)
    SEMI JOIN _german_tokens USING (id)
),

_kinded AS MATERIALIZED (
    SELECT sentence_id, position, kind
    FROM _streamed('_german_tokens')
    INNER JOIN (SELECT * FROM _word_kinds WHERE kind IS NOT NULL) USING (id)
),

_german_names AS (
    SELECT token.id
    FROM _in_german AS token
    ANTI JOIN (SELECT position FROM _german_tokens WHERE pos IS NOT NULL) USING (position)
    ANTI JOIN _kinded USING (position)
    LEFT JOIN _kinded AS one ON token.position = one.position + 1 AND token.sentence_id = one.sentence_id
    LEFT JOIN _kinded AS two ON token.position = two.position + 2 AND token.sentence_id = two.sentence_id
    LEFT JOIN _kinded AS later ON token.position = later.position - 1 AND token.sentence_id = later.sentence_id
    WHERE token.is_unexplained
    GROUP BY token.id
    HAVING
        count(*) >= 3
        AND count(*) / 6 > count(*) FILTER (
            WHERE one.kind IN ('article', 'adjective', 'number') OR later.kind = 'number'
            OR (one.kind = 'inflected' AND two.kind = 'article')
        )
)

SELECT
    capital.* EXCLUDE (leads, is_unexplained),
    leads AND noun.position IS NULL AS leads,
    is_unexplained AND noun.position IS NULL AS is_unexplained
FROM query_table(capitals) AS capital
LEFT JOIN (SELECT position FROM _in_german ANTI JOIN _german_names USING (id)) AS noun
    ON capital.position = noun.position;
