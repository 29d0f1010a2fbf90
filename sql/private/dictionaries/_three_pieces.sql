-- The ways to cut the first 30 letters of a run into three pieces or fewer, as lists.
CREATE OR REPLACE MACRO _three_pieces(letters) AS
flatten(list_transform(range(least(length(letters), 30)), lambda i: list_transform(
    range(i, least(length(letters), 30)),
    lambda j: list_filter([letters[:i], letters[i + 1:j], letters[j + 1:]], lambda piece: piece <> '')
)));
