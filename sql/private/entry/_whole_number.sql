-- An argument as it is or, if it is text, as the number in it. For other text any number will do: the body must still
-- bind, so that _wrong_numbers can say what is wrong.
CREATE OR REPLACE MACRO _whole_number(argument) AS
{ 'text': if(argument IS NULL, NULL, coalesce(try_cast(argument AS BIGINT), 2)), 'other': argument }[
    if(typeof(argument) = 'VARCHAR', 'text', 'other')
];
