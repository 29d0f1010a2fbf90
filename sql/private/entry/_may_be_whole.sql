-- Whether a source has the name of the corpus's own view `tokens` or `lower_ids`, as `view_name` says.
CREATE OR REPLACE MACRO _may_be_whole(source, view_name) AS
lower(source) = view_name AND view_name IN ('tokens', 'lower_ids') AND _corpus_stamp() <> '';
