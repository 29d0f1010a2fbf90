-- A list of every word that some model may read in a typed context.
CREATE OR REPLACE MACRO _context_pieces(context) AS
flatten(list_transform(
    flatten(list_transform(_split_phrase(concat('<s> ', context)), lambda run: flatten(list_transform(
        split_tokens(run), lambda token: [token] || _possible_parts(token) || _in_parts(token, _possible_parts(token))
    )) || [run])),
    lambda piece: [piece, fold_case(piece)]
));
