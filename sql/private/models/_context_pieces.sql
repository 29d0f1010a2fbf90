-- A list of every word that some model may read in a typed context.
CREATE OR REPLACE MACRO _context_pieces(context) AS
flatten(list_transform(
    flatten(list_transform(_split_phrase(concat('<s> ', context)), lambda run: [run] || split_tokens(run))),
    lambda piece: [piece, fold_case(piece)]
));
