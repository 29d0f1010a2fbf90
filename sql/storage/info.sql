-- One row that describes the corpus.
SELECT
    (SELECT format_version FROM _colloc) AS format_version,
    (SELECT count(*) FROM _documents) AS documents,
    (SELECT count(DISTINCT sentence_id) FROM _tokens) AS sentences,
    (SELECT coalesce(sum(freq), 0)::BIGINT FROM _words) AS tokens,
    (SELECT count(*) FROM _words) AS word_types,
    (SELECT count(*) FROM _pairs) AS pair_types,
    (SELECT count(*) > 0 FROM _imported) AS counts_only,
    (SELECT list(name ORDER BY cid)[5:] FROM pragma_table_info('_tokens')) AS annotations,
    (SELECT list(name ORDER BY cid)[4:] FROM pragma_table_info('_documents')) AS metadata;
