-- One row per sighting of a possible term: one to four _term_words that end in a noun which no other noun follows.
-- It is a hit with its `spelling`, the `term` that it counts for, whether it has one of the `marked` tokens of names,
-- and what would make a longer term of it: `earlier` words, or a `later` one after "of".
CREATE OR REPLACE MACRO _term_sightings(source, common, marked) AS TABLE
WITH _possible_words AS (
    SELECT token.*, if(named.position IS NULL, NULL, place) AS name_at
    FROM _term_words(source, common) AS token
    LEFT JOIN query_table(marked) AS named USING (doc_id, sentence_id, position)
),

_in_context AS (
    SELECT
        doc_id,
        sentence_id,
        last_position,
        singular,
        word AS w1,
        lag(word, 1) OVER w AS w2,
        lag(word, 2) OVER w AS w3,
        lag(word, 3) OVER w AS w4,
        lag(word, 4) OVER w AS w5,
        lag(word, 5) OVER w AS w6,
        position AS p1,
        lag(position, 1) OVER w AS p2,
        lag(position, 2) OVER w AS p3,
        lag(position, 3) OVER w AS p4,
        concat(
            CASE WHEN lag(place, 5) OVER w = place - 5 THEN lag(class, 5) OVER w END,
            CASE WHEN lag(place, 4) OVER w = place - 4 THEN lag(class, 4) OVER w END,
            CASE WHEN lag(place, 3) OVER w = place - 3 THEN lag(class, 3) OVER w END,
            CASE WHEN lag(place, 2) OVER w = place - 2 THEN lag(class, 2) OVER w END,
            CASE WHEN lag(place, 1) OVER w = place - 1 THEN lag(class, 1) OVER w END,
            class
        ) AS classes,
        CASE WHEN lead(place, 1) OVER w = place + 1 THEN lead(class, 1) OVER w END AS next_class,
        CASE WHEN next_class = 'o' AND lead(place, 2) OVER w = place + 2 THEN lead(word, 2) OVER w END AS later,
        place - greatest(name_at, lag(name_at, 1) OVER w, lag(name_at, 2) OVER w, lag(name_at, 3) OVER w) AS since_name
    FROM _possible_words
    WINDOW w AS (PARTITION BY doc_id, sentence_id ORDER BY place)
),

_by_length AS (
    SELECT *, unnest(range(1, least(length(chain), 4) + 1)) AS words
    FROM (
        SELECT *, regexp_replace(classes, '^(.*[Ao])?o', '') AS chain
        FROM _in_context
        WHERE classes[-1] = 'N' AND (next_class IS DISTINCT FROM 'N')
    )
),

_spelled_terms AS (
    SELECT
        *,
        CASE words
            WHEN 1 THEN '' WHEN 2 THEN w2 || ' ' WHEN 3 THEN concat(w3, ' ', w2, ' ')
            ELSE concat(w4, ' ', w3, ' ', w2, ' ')
        END AS modifiers
    FROM _by_length
    WHERE chain[-words] <> 'o'
)

SELECT
    doc_id,
    sentence_id,
    CASE words WHEN 1 THEN p1 WHEN 2 THEN p2 WHEN 3 THEN p3 ELSE p4 END AS first_position,
    last_position,
    modifiers || w1 AS spelling,
    _folded(modifiers) || singular AS term,
    coalesce(since_name < words, FALSE) AS is_marked,
    CASE
        WHEN length(chain) = words THEN NULL
        WHEN chain[-words - 1] = 'o' THEN lower(CASE words WHEN 1 THEN w3 WHEN 2 THEN w4 WHEN 3 THEN w5 ELSE w6 END)
        ELSE lower(CASE words WHEN 1 THEN w2 WHEN 2 THEN w3 WHEN 3 THEN w4 ELSE w5 END)
    END AS earlier,
    lower(later) AS later
FROM _spelled_terms;
