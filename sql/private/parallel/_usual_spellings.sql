-- One row per `spelling` in a relation of them, with the `usual` one among those that differ from it only in case.
CREATE OR REPLACE MACRO _usual_spellings(spellings, ignore_case) AS TABLE
SELECT
    spelling,
    first(spelling) OVER (
        PARTITION BY if(ignore_case, fold_case(spelling), spelling) ORDER BY uses DESC, spelling DESC
    ) AS usual
FROM (SELECT spelling, count(*) AS uses FROM query_table(spellings) GROUP BY spelling);
