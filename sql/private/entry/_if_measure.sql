-- The name of a relation to read, or an error if a measure is given and is not among the `known`.
CREATE OR REPLACE MACRO _if_measure(measure, known, relation) AS
CASE
    WHEN measure IS NULL OR list_contains(known, measure::VARCHAR) THEN relation
    ELSE error(format(
        'This ranking has no measure {}. Did you mean {}?',
        measure::VARCHAR,
        list_min(
            list_transform(known, lambda one: { 'edits': levenshtein(one, lower(measure::VARCHAR)), 'name': one })
        ).name
    ))
END;
