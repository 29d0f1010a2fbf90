-- No row, or an error if a view, or a macro by default, would count all the languages of a parallel corpus. Python has
-- chosen its sources by then, and says so in a variable.
CREATE OR REPLACE MACRO _mixed_languages(given_name) AS TABLE
WITH _chosen_already AS (SELECT TRUE AS refused WHERE FALSE),

_by_default AS (
    SELECT TRUE AS refused
    -- With this filter, the planner sees that other corpora need no check.
    FROM (SELECT segment_id FROM _stored('_segments') WHERE segment_id > 0)
    WHERE NOT _applies(
        CASE
            WHEN segment_id IS NOT NULL
                THEN 'This is a parallel corpus, so choose a language as the source: WITH en AS (FROM word_ids '
                || 'SEMI JOIN documents_in(''en'') USING (doc_id)), and then collocations(''en'') or the like. '
                || 'To mix them, give ''word_ids''.'
        END
    )
)

SELECT * FROM query_table(
    CASE
        WHEN lower(given_name::VARCHAR) = 'tokens' AND getvariable('_colloc_sound') IS NULL
            THEN '_by_default'
        ELSE '_chosen_already'
    END
);
