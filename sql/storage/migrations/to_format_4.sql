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
