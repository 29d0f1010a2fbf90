-- One row per sighting of a possible term: one to four _term_words that end in a noun which no other noun follows or,
-- where nouns lead, start with one that follows no other. It is a hit with its `spelling`, the `term` that it counts
-- for, whether it has one of the `marked` tokens of names, and the key of what would make it longer: an `earlier` word
-- or a `later` one. It `is_doubtful` after a number and, where nouns lead, without an article, as it may be a verb.
CREATE OR REPLACE MACRO _term_sightings(source, common, marked) AS TABLE
WITH _grammar AS MATERIALIZED (SELECT * FROM _term_grammar(source)),

_possible_words AS NOT MATERIALIZED (SELECT * FROM _term_words(source, common, '_grammar')),

_counted_places AS (SELECT * FROM _after_numbers(source)),

_no_marks AS (SELECT * FROM _counted_places WHERE FALSE),

_heads AS (
    SELECT
        *,
        coalesce(singular, fold_case(w1)) AS head,
        -- "Of" neither starts a term nor follows anything but a noun.
        if(contains(classes, 'o') AND NOT nouns_lead, regexp_replace(classes, '^(.*[Ao])?o', ''), classes) AS chain
    FROM _in_context('_possible_words', coalesce(marked, '_no_marks'), '_counted_places')
    LEFT JOIN _singulars('_possible_words') ON fold_case(w1) = folded
    CROSS JOIN (SELECT nouns_lead FROM _grammar)
    WHERE if(nouns_lead, is_noun OR suffix(classes, 'A'), is_noun AND (next_class IS DISTINCT FROM 'N'))
),

_by_length AS (
    SELECT *, unnest(range(1, least(strlen(chain), 4) + 1)) AS words FROM _heads
),

_spelled_terms AS (
    SELECT
        *,
        CASE words
            WHEN 1 THEN '' WHEN 2 THEN w2 || ' ' WHEN 3 THEN concat(w3, ' ', w2, ' ')
            ELSE concat(w4, ' ', w3, ' ', w2, ' ')
        END AS modifiers
    FROM _by_length
    WHERE CASE
        WHEN nouns_lead THEN regexp_full_match(right(chain, words), 'N(A|(od?|p)?N)*') AND chain[-words - 1] <> 'N'
        ELSE chain[-words] <> 'o'
    END
)

SELECT
    doc_id,
    sentence_id,
    CASE words WHEN 1 THEN p1 WHEN 2 THEN p2 WHEN 3 THEN p3 ELSE p4 END AS first_position,
    last_position,
    modifiers || w1 AS spelling,
    fold_case(modifiers) || head AS term,
    coalesce(since_name < words, FALSE) AS is_marked,
    if(nouns_lead, chain[-words - 1] NOT IN ('d', 'p', 'A'), is_amount) AS is_doubtful,
    CASE
        WHEN strlen(chain) = words OR (nouns_lead AND chain[-words - 2:-words - 1] NOT IN ('No', 'Np')) THEN NULL
        WHEN chain[-words - 1] IN ('o', 'p') THEN CASE words WHEN 1 THEN k3 WHEN 2 THEN k4 WHEN 3 THEN k5 ELSE k6 END
        ELSE CASE words WHEN 1 THEN k2 WHEN 2 THEN k3 WHEN 3 THEN k4 ELSE k5 END
    END AS earlier,
    CASE WHEN next_class IN ('o', 'p') THEN after_next WHEN nouns_lead AND next_class <> 'd' THEN next_key END AS later
FROM _spelled_terms;
