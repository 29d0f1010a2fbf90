-- One row per word: word, freq, docs (its range), and dp, Gries's (2008) deviation of proportions over documents.
-- dp is 0 for a word that is spread as the text is, and near 1 for one confined to a small part.
CREATE OR REPLACE MACRO dispersion(source := 'tokens') AS TABLE
WITH _shares AS (
    SELECT
        word,
        count(*) AS in_document,
        count(*) / sum(count(*)) OVER (PARTITION BY word) AS share_of_word,
        sum(count(*)) OVER (PARTITION BY doc_id) / sum(count(*)) OVER () AS share_of_text
    FROM _source(source)
    GROUP BY word, doc_id
)

-- Half the sum of all differences is the sum of the positive ones, so documents without the word need no row.
SELECT word, sum(in_document)::BIGINT AS freq, count(*) AS docs, sum(greatest(share_of_word - share_of_text, 0)) AS dp
FROM _shares
GROUP BY word;
