-- Whether the _rows of a source have ids of the corpus's vocabulary, and not words.
CREATE OR REPLACE MACRO _has_ids(source) AS
_is_stored(source) OR NOT _has_column(source, ['word']);
