-- Whether phrase_tokens may give one of some phrases `length` words, as far as can be told before any text is read.
CREATE OR REPLACE MACRO _may_have_length(phrases, length) AS
list_bool_or(list_transform(
    list_transform(phrases, lambda typed: list_transform(_split_phrase(typed), lambda run: list_sum(
        list_transform(split_tokens(run), lambda token: 1 + len(_possible_parts(token)))
    ))),
    lambda runs: length BETWEEN len(runs) AND list_sum(list_transform(runs, lambda most: greatest(most, 1)))
));
