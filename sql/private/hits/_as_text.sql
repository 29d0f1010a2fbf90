-- A list of (position, space, shown) tokens as running text. Where the spacing is not known, it is guessed.
CREATE OR REPLACE MACRO _as_text(written) AS
list_transform(
    [trim(array_to_string(list_transform(
        list_sort(written), lambda token: ['', ' ', repeat(chr(10), 2)][coalesce(token.space, 1) + 1] || token.shown
    ), ''), ' ' || chr(10))],
    lambda line: if(list_bool_or(list_transform(written, lambda token: token.space IS NULL)), _as_prose(line), line)
)[1];
