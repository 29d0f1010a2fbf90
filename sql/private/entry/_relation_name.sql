-- An argument that names a relation, or an error that names the parameter.
CREATE OR REPLACE MACRO _relation_name(argument, parameter) AS
CASE
    WHEN argument IS NULL OR typeof(argument) = 'VARCHAR' THEN argument::VARCHAR
    ELSE error(format(
        'The argument `{}` is the quoted name of a table, view or CTE, and not {}. Name the others, as in '
        || 'confidence := 0.999.', parameter, argument::VARCHAR
    ))
END;
