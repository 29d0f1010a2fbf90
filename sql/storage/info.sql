-- One row that describes the corpus.
SELECT
    (SELECT format_version FROM _colloc) AS format_version,
    (SELECT count(*) FROM _documents) AS documents,
    (SELECT count(DISTINCT sentence_id) FROM _tokens) AS sentences,
    (SELECT coalesce(sum(freq), 0)::BIGINT FROM _words) AS tokens,
    (SELECT count(*) FROM _words) AS word_types,
    (SELECT count(*) FROM _pairs) AS pair_types,
    (SELECT count(*) > 0 FROM _imported) AS counts_only,
    (
        SELECT list(name ORDER BY cid)[5:] FROM pragma_table_info('_tokens')
        WHERE name NOT IN ('_space_before', '_as_written', '_next_id', 'is_repeated')
    ) AS annotations,
    (SELECT list(name ORDER BY cid)[4:] FROM pragma_table_info('_documents')) AS metadata,
    (SELECT coalesce(list(DISTINCT kind ORDER BY kind), []) FROM _spans) AS spans,
    (SELECT list(name ORDER BY cid)[5:] FROM pragma_table_info('_spans')) AS span_attributes,
    (SELECT count(*) FROM _extents WHERE NOT is_as_written) AS documents_without_spacing,
    (SELECT count(*) FROM _tokens WHERE is_repeated) AS repeated_tokens,
    (SELECT coalesce(list(language ORDER BY tokens DESC, language), []) FROM corpus_languages()) AS languages;
