-- The tables of a corpus file, format 2. docs/corpus-file.md describes them.
CREATE TABLE _colloc AS
SELECT 2 AS format_version, '' AS sql_digest, '' AS sql_release, '' AS scores_digest, '' AS scores_release;

CREATE TABLE _files (
    path VARCHAR, relative_path VARCHAR, digest VARCHAR, reading VARCHAR, first_doc_id BIGINT, documents BIGINT
);

-- These two gain a column for each kind of metadata or annotation that arrives.
CREATE TABLE _documents (doc_id BIGINT, name VARCHAR, source_file VARCHAR);
CREATE TABLE _tokens (doc_id BIGINT, sentence_id BIGINT, position BIGINT, word_id INTEGER);

CREATE TABLE _words (word_id INTEGER, word VARCHAR, freq BIGINT, docs BIGINT);
CREATE TABLE _pairs (
    id1 INTEGER, id2 INTEGER, n12 BIGINT, n1 BIGINT, n2 BIGINT, n BIGINT, docs BIGINT,
    conservative_mi DOUBLE, robust_mi DOUBLE
);
CREATE TABLE _pair_spectrum (r BIGINT, n_r BIGINT);
CREATE TABLE _relation_counts (relation VARCHAR, collocate VARCHAR, n2 BIGINT);

-- Counts that came without their text, and the frequencies of the pairs that were left out of them.
CREATE TABLE _imported (
    doc_id BIGINT, line BIGINT, words VARCHAR[], freq BIGINT, docs BIGINT, n1 BIGINT, n2 BIGINT, n BIGINT
);
CREATE TABLE _dropped (doc_id BIGINT, r BIGINT, n_r BIGINT);
