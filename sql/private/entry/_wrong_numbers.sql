-- No row, or an error that names the first of some parameters whose argument is no number.
CREATE OR REPLACE MACRO _wrong_numbers(parameters, arguments) AS TABLE
SELECT TRUE AS refused
FROM (SELECT unnest(parameters) AS parameter, unnest(arguments) AS argument)
WHERE NOT _applies(
    CASE
        WHEN argument IS NOT NULL AND try_cast(argument AS DOUBLE) IS NULL
            THEN format(
                'The argument `{}` is a number, and not ''{}''. Name the others, as in source := ''tokens''.',
                parameter, argument
            )
    END
);
