-- Whether a name is that of one of the corpus's sources.
CREATE OR REPLACE MACRO _is_own_view(relation) AS
_is_whole(relation, 'tokens') OR _is_whole(relation, 'lower_ids')
OR (_corpus_stamp() <> '' AND lower(relation) IN ('word_ids', 'odd_sentences', 'even_sentences'));
