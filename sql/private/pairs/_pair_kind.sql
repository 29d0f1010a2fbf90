-- What makes two words a pair, as _pair_sightings takes it.
CREATE OR REPLACE MACRO _pair_kind(span := NULL, first_pos := NULL, second_pos := NULL, relation := NULL) AS
{
    'name': CASE
        WHEN relation IS NOT NULL THEN '_in_relation'
        WHEN first_pos IS NOT NULL OR second_pos IS NOT NULL THEN '_in_pattern'
        WHEN span IS NOT NULL THEN '_in_window'
        ELSE '_adjacent'
    END,
    'span': span,
    'first_pos': coalesce(first_pos::VARCHAR, '*'),
    'second_pos': coalesce(second_pos::VARCHAR, '*'),
    'relation': relation::VARCHAR
};
