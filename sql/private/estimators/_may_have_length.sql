-- Whether phrase_tokens may give one of some phrases `length` words, as far as can be told before any text is read.
CREATE OR REPLACE MACRO _may_have_length(phrases, length) AS
list_bool_or(list_transform(
    list_transform(phrases, lambda typed: list_transform(_split_phrase(typed), lambda run: split_tokens(run))),
    lambda runs: length BETWEEN len(runs) AND list_sum(list_transform(runs, lambda cut: greatest(len(cut), 1)))
));
