-- A source that has `word` and `pos`, with the `head` and `deprel` that the tags suggest in English. Each pattern is a
-- regular expression over the _word_class letters of the six tokens `earlier` or `later`, and the head is at the far
-- end of what it matches. A token has the first relation that fits.
CREATE OR REPLACE MACRO _parsed_by_tags(tagged) AS TABLE
WITH _classes AS MATERIALIZED (
    SELECT pos, word, _word_class(pos, word) AS class FROM (SELECT DISTINCT pos, word FROM query_table(tagged))
),

_classed AS (
    -- A token that follows a gap brings a hyphen for it, which no pattern passes.
    SELECT
        token.*,
        coalesce(_classes.class, '-') AS _class,
        coalesce(token.position - lag(token.position) OVER sentence > 1, FALSE) AS _follows_gap
    FROM query_table(tagged) AS token
    LEFT JOIN _classes USING (pos, word)
    WINDOW sentence AS (PARTITION BY token.sentence_id ORDER BY token.position)
),

_surrounded AS (
    SELECT
        *,
        if(_follows_gap, '-', _class) AS _seen,
        if(_follows_gap, '', concat(
            lag(_seen, 6) OVER sentence, lag(_seen, 5) OVER sentence, lag(_seen, 4) OVER sentence,
            lag(_seen, 3) OVER sentence, lag(_seen, 2) OVER sentence, lag(_seen, 1) OVER sentence
        )) AS _earlier,
        concat(
            lead(_seen, 1) OVER sentence, lead(_seen, 2) OVER sentence, lead(_seen, 3) OVER sentence,
            lead(_seen, 4) OVER sentence, lead(_seen, 5) OVER sentence, lead(_seen, 6) OVER sentence
        ) AS _later
    FROM _classed
    WINDOW sentence AS (PARTITION BY sentence_id ORDER BY position)
),

_linked AS (
    SELECT
        *,
        CASE _class
            WHEN 'N' THEN coalesce(
                _link('compound', _later, '^N+'),
                _link('nmod', _earlier, 'NPD*(R?A)*N*$'),
                _link('obl', _earlier, '[VEA]R?PD*(R?A)*N*$'),
                _link('conj', _earlier, 'NCD?A*N*$'),
                _link('obj', _earlier, '[VEH]T?D*(R?A)*N*$'),
                _link('nsubj:pass', _later, '^[XHR]*B[BXR]*E'),
                _link('nsubj', _later, '^([XHBR]*V|[XR]*H[XR]*E)')
            )
            WHEN 'A' THEN coalesce(_link('amod', _later, '^(C?A)*N+'), _link('conj', _earlier, 'ACR?$'))
            WHEN 'P' THEN _link('case', _later, '^D*(R?A)*N+')
            WHEN 'R' THEN coalesce(_link('advmod', _later, '^[AVE]'), _link('advmod', _earlier, '[VE]$'))
            WHEN 'T' THEN _link('compound:prt', _earlier, '[VE]O?$')
            WHEN 'V' THEN _link('conj', _earlier, 'VC$')
        END AS _guess
    FROM _surrounded
)

SELECT
    * EXCLUDE (_class, _follows_gap, _seen, _earlier, _later, _guess)
    REPLACE (position + _guess.distance AS head, _guess.deprel AS deprel)
FROM _linked;
