-- Whether the corpus has an annotation, such as deprel. It is settled before the query is planned.
CREATE OR REPLACE MACRO _stores(annotation) AS
_corpus_stamp() <> '' AND typeof((
    SELECT struct_pack(*COLUMNS(lambda column_name: column_name IN (annotation, 'position'))) FROM _stored('_tokens')
)) LIKE '%,%';
