-- Whether a source can be counted by the corpus's numbers for its words.
CREATE OR REPLACE MACRO _has_ids(source) AS
_is_whole(source, 'tokens') OR NOT _has_column(source, ['word']);
