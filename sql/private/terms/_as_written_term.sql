-- A term's words without the spaces that its language does not write: after an elision, and in Chinese or Thai.
CREATE OR REPLACE MACRO _as_written_term(spelling) AS
regexp_replace(
    regexp_replace(replace(spelling, ''' ', ''''), format('([{0}]) ([{0}])', unspaced_letters()), '\1\2', 'g'),
    format('([{0}]) ([{0}])', unspaced_letters()), '\1\2', 'g'
);
