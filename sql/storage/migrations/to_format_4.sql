-- Format 4 marks repeated text, and stores the witnesses of each pair. The blank digest has both found next.
ALTER TABLE _tokens ADD COLUMN is_repeated BOOLEAN DEFAULT FALSE;
ALTER TABLE _tokens ADD COLUMN _next_id INTEGER DEFAULT 0;
UPDATE _tokens SET _next_id = later.word_id
FROM _tokens AS later
WHERE later.position = _tokens.position + 1 AND later.sentence_id = _tokens.sentence_id;
ALTER TABLE _pairs ADD COLUMN witnesses BIGINT;
CREATE TABLE _unwitnessed_pairs (id1 INTEGER, id2 INTEGER);

CREATE TABLE _text_columns (
    view_name VARCHAR, column_name VARCHAR, may_be_number BOOLEAN, date_order VARCHAR, problem VARCHAR, is_local BOOLEAN
);
CREATE TABLE _spellings (view_name VARCHAR, column_name VARCHAR, spelled VARCHAR, written VARCHAR);

CREATE TABLE _segments (
    segment_id BIGINT, doc_id BIGINT, first_position BIGINT, last_position BIGINT, first_sentence BIGINT,
    last_sentence BIGINT, score DOUBLE
);
CREATE TABLE _links (doc_id BIGINT, position BIGINT, other_doc_id BIGINT, other_position BIGINT);
CREATE TABLE _aligned (doc_id BIGINT, digest VARCHAR, problem VARCHAR);

-- Earlier formats did not say where a value came from. Only where a file can state none is it sure to be --metadata's.
CREATE TABLE _described (doc_id BIGINT, view_name VARCHAR, column_name VARCHAR, keys VARCHAR[], key_digest VARCHAR);
INSERT INTO _described
SELECT doc_id, 'documents' AS view_name, lower(column_name) AS column_name, [] AS keys, sha256('') AS key_digest
FROM (SELECT doc_id, source_file FROM _documents) AS document
INNER JOIN _files ON source_file = path
CROSS JOIN (SELECT name AS column_name FROM pragma_table_info('_documents')) AS stored
WHERE
    (reading ->> 'format') IN ('text', 'tokenized', 'tagged')
    AND column_name NOT IN ('doc_id', 'name', 'source_file', 'annotated_by')
    -- --split-on states these three, and its named groups.
    AND contains(
        lower('<file><section><heading>' || (reading ->> 'split_on')),
        '<' || regexp_replace(lower(column_name), '^meta_', '') || '>'
    ) IS NOT TRUE;

-- Of a file from before there was a history, all that is known is its files, and how they were read. They are change 0.
CREATE TABLE IF NOT EXISTS _history AS
SELECT
    0::BIGINT AS change,
    NULL::TIMESTAMP AS time,
    'added' AS action,
    path AS input,
    digest,
    documents,
    reading AS options,
    NULL::VARCHAR[] AS names,
    NULL::VARCHAR AS problem,
    NULL::VARCHAR AS versions
FROM _files;

UPDATE _colloc SET format_version = 4, scores_digest = '';
