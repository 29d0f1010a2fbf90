-- Up to `wanted` sentences for each `item` of some hits, the best of different documents, with | between them: item,
-- `example`, the `ref` where each starts, and `marked_example`. A hit has the positions where its sentence `starts` and
-- `ends`. Its first and last tokens are marked, and those between them if it `is_phrase`.
CREATE OR REPLACE MACRO _examples(hits, ids, lexicon, wanted, is_phrase := FALSE) AS TABLE
WITH _likely_in_documents AS (
    SELECT
        item,
        doc_id,
        starts,
        ends,
        first_position AS first_marked,
        last_position AS last_marked,
        _length_flaw(ends - starts + 1) AS length_flaw,
        row_number() OVER (PARTITION BY item, doc_id ORDER BY length_flaw, first_position, last_position) AS turn
    FROM query_table(hits)
    WHERE ends - starts < 1000 AND wanted > 0
),

-- Only 50 are read, spread over the documents, and more if more documents are wanted.
_candidates_for_examples AS MATERIALIZED (
    SELECT row_number() OVER (ORDER BY item, doc_id, turn) AS place, *
    FROM (
        SELECT *
        FROM _likely_in_documents
        QUALIFY
            row_number() OVER (PARTITION BY item ORDER BY length_flaw + 3 * turn, hash(starts), doc_id, turn) <= 50
            OR row_number() OVER (PARTITION BY item ORDER BY turn, length_flaw, doc_id) <= wanted
    )
),

_best_of_documents AS (
    SELECT *
    FROM _candidates_for_examples
    INNER JOIN _example_flaws('_candidates_for_examples', ids, lexicon) USING (place)
    QUALIFY row_number() OVER (PARTITION BY item, doc_id ORDER BY flaws, ends - starts, place) = 1
),

_chosen_examples AS MATERIALIZED (
    SELECT
        *,
        -- As context, the rest of the sentence has its gaps marked.
        starts AS first_position,
        starts AS last_position,
        row_number() OVER (PARTITION BY item ORDER BY flaws, ends - starts, place) AS choice
    FROM _best_of_documents
    QUALIFY choice <= wanted
),

-- Two noncharacters stand for the marks, as the text may have brackets of its own.
_example_text AS (
    SELECT
        shown.* REPLACE (
            CASE
                WHEN position BETWEEN first_marked AND last_marked
                    AND (is_phrase OR position IN (first_marked, last_marked))
                    THEN chr(64976) || written || chr(64977)
                ELSE written
            END AS written
        )
    FROM _source_text('_chosen_examples', ids, lexicon) AS shown
    INNER JOIN (SELECT place, first_marked, last_marked FROM _chosen_examples) USING (place)
),

_example_lines AS (
    SELECT
        item,
        choice,
        ref,
        list_transform(
            [
                translate(excerpt, chr(64976) || chr(64977), ''),
                translate(regexp_replace(excerpt, '\x{FDD1}( ?)\x{FDD0}', '\1', 'g'), chr(64976) || chr(64977), '⟦⟧')
            ],
            lambda line: if(is_bare, _as_sentence(line), line)
        ) AS versions
    FROM _lines('_chosen_examples', '_example_text')
    INNER JOIN _chosen_examples USING (place)
)

SELECT
    item,
    string_agg(versions[1], ' | ' ORDER BY choice) AS example,
    string_agg(ref, ' | ' ORDER BY choice) AS ref,
    string_agg(versions[2], ' | ' ORDER BY choice) AS marked_example
FROM _example_lines
GROUP BY item;
