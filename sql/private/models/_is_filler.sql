-- Whether some `ids` begin with <s> twice. They are no n-gram, but lead to the shorter one that starts the sentence.
CREATE OR REPLACE MACRO _is_filler(ids) AS
starts_with(ids, '<s> <s> ');
