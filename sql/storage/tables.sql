-- The tables of a corpus file, format 4. docs/corpus-file.md describes them.
CREATE TABLE _colloc AS
SELECT 4 AS format_version, '' AS sql_digest, '' AS sql_release, '' AS scores_digest, '' AS scores_release;

-- store/ledger/places.py says what a place is, and document_marks.sql what `removed` and `marks` list.
CREATE TABLE _files (
    path VARCHAR, name VARCHAR, place VARCHAR, relative_place VARCHAR, digest VARCHAR, reading VARCHAR,
    first_doc_id BIGINT, documents BIGINT, removed VARCHAR[]
);
CREATE TABLE _removed_files (place VARCHAR, relative_place VARCHAR, digest VARCHAR, marks VARCHAR[]);
-- The SHA-256 of each name that a document had before its file was renamed, and of its name now.
CREATE TABLE _former_names (former_digest VARCHAR, name_digest VARCHAR);

CREATE TABLE _history (
    change BIGINT, time TIMESTAMP, action VARCHAR, input VARCHAR, digest VARCHAR, documents BIGINT, options VARCHAR,
    problem VARCHAR, versions VARCHAR
);

-- The SHA-256 of the id of every record that --id-column has brought, removed ones too.
CREATE TABLE _records (id_digest VARCHAR, doc_id BIGINT);

-- These three gain a column for each kind of metadata, attribute or annotation that arrives.
CREATE TABLE _documents (doc_id BIGINT, name VARCHAR, source_file VARCHAR);
CREATE TABLE _spans (kind VARCHAR, doc_id BIGINT, first_position BIGINT, last_position BIGINT);
-- _space_before is 0 for none, 1 for a space, 2 for a new paragraph, and NULL where the input did not say.
-- _as_written is NULL where it is the word. _written_form reads it.
-- _next_id is the word_id of the sentence's next token, and 0 for its last.
CREATE TABLE _tokens (
    doc_id BIGINT USING COMPRESSION rle,
    sentence_id BIGINT USING COMPRESSION bitpacking,
    position BIGINT USING COMPRESSION bitpacking,
    word_id INTEGER USING COMPRESSION bitpacking,
    _space_before UTINYINT,
    _as_written VARCHAR,
    is_repeated BOOLEAN DEFAULT FALSE USING COMPRESSION roaring,
    _next_id INTEGER USING COMPRESSION bitpacking
);

-- For each document with tokens, the code of its language, which is '' if nothing told it. `cut_as` is the one whose
-- rules cut it: '' for the common rules, '?' for no rules of today's, and NULL for given tokens or a pipeline's.
CREATE TABLE _languages (doc_id BIGINT, language VARCHAR, cut_as VARCHAR);

-- Each column of _documents and _spans that came as text. `problem` says why it has no type, though it nearly does.
CREATE TABLE _text_columns (
    view_name VARCHAR, column_name VARCHAR, may_be_number BOOLEAN, date_order VARCHAR, problem VARCHAR, is_local BOOLEAN
);
-- How their values were written, where a cast to text would not say.
CREATE TABLE _spellings (view_name VARCHAR, column_name VARCHAR, spelled VARCHAR, written VARCHAR);
-- The values of those two that --metadata gave. Spans are known by the columns `keys`, and a digest of their values.
CREATE TABLE _described (doc_id BIGINT, view_name VARCHAR, column_name VARCHAR, keys VARCHAR[], key_digest VARCHAR);

CREATE TABLE _words (word_id INTEGER, word VARCHAR USING COMPRESSION zstd, freq BIGINT, docs BIGINT);
CREATE TABLE _case_variants (word_id INTEGER, lower_id INTEGER);
CREATE TABLE _pairs (
    w1 VARCHAR, w2 VARCHAR, n12 BIGINT, n1 BIGINT, n2 BIGINT, n BIGINT, docs BIGINT,
    conservative_mi DOUBLE, robust_mi DOUBLE, conservative_mi_reverse DOUBLE, conservative_log_dice DOUBLE,
    conservative_delta_p DOUBLE, conservative_log_ratio DOUBLE, robust_log_dice DOUBLE, witnesses BIGINT
);
-- The pairs that only repeated text has. Their one witness gives way to the first real one that is added.
CREATE TABLE _unwitnessed_pairs (id1 INTEGER, id2 INTEGER);
CREATE TABLE _pair_spectrum (r BIGINT, n_r BIGINT);
CREATE TABLE _relation_counts (relation VARCHAR, collocate VARCHAR, n2 BIGINT);

-- Counts that came without their text, and the frequencies of the pairs that were left out of them.
CREATE TABLE _imported (
    doc_id BIGINT, line BIGINT, words VARCHAR[], freq BIGINT, docs BIGINT, n1 BIGINT, n2 BIGINT, n BIGINT
);
CREATE TABLE _dropped (doc_id BIGINT, r BIGINT, n_r BIGINT);

-- One row per segment and document: the stretch of that document which the segment has.
CREATE TABLE _segments (
    segment_id BIGINT, doc_id BIGINT, first_position BIGINT, last_position BIGINT, first_sentence BIGINT,
    last_sentence BIGINT, score DOUBLE
);
-- One row per pair of tokens that translate each other. `doc_id` is the smaller.
CREATE TABLE _links (doc_id BIGINT, position BIGINT, other_doc_id BIGINT, other_position BIGINT);
-- Each document that alignment has tried, a digest of its language and of what paired it, and why it failed, if it did.
CREATE TABLE _aligned (doc_id BIGINT, digest VARCHAR, problem VARCHAR);
