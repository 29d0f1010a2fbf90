-- No row, or an error if the first tokens of a source are not at places of this corpus.
CREATE OR REPLACE MACRO _foreign_source(source) AS TABLE
SELECT TRUE AS refused
FROM (
    SELECT count(*) AS strangers
    FROM (SELECT sentence_id, position FROM query_table(source) LIMIT 1000)  -- noqa: AM09
    ANTI JOIN _stored('_tokens') USING (sentence_id, position)
)
WHERE NOT _applies(
    CASE
        WHEN strangers > 0
            THEN 'Repeats are found in the stored text, and this source is no part of it. Ingest its text first.'
    END
);
