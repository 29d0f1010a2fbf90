-- No row, or an error if an entrance of another attached corpus, whose stamp is given, is to read `relations`
-- that every corpus has. DuckDB would look them up in the current one.
CREATE OR REPLACE MACRO _other_corpus(stamp, relations) AS TABLE
SELECT TRUE AS refused
FROM (SELECT min(database_name) AS home FROM duckdb_functions() WHERE contains(macro_definition, stamp))
WHERE
    CASE
        WHEN stamp <> _corpus_stamp() AND list_has_any(
            list_transform(relations, lambda relation: regexp_replace(lower(relation), '^main\.', '')),
            [
                'tokens', 'word_ids', 'lower_ids', 'odd_sentences', 'even_sentences', 'collocations',
                'word_counts', 'bigram_counts', 'word_freq_of_freq', 'bigram_freq_of_freq'
            ]
        ) THEN error(format(
            'That macro is in the corpus {0}, and would read the current one. Run USE {0} first.', home
        ))
        ELSE FALSE
    END;
