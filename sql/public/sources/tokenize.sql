-- A source made of a relation with the columns `doc_id` and `text`, cut into tokens and sentences as ingest cuts them.
-- Positions follow the order of `doc_id`. Rows that share one are paragraphs of a document, in the order of their text.
-- `id_column` and `text_column` name other columns to read. Each token also has the rest of the columns of its row.
-- It has no language's own rules. If `strict`, text that plainly needs them, such as Chinese or French, is an error.
-- Example: WITH texts (doc_id, text) AS (VALUES (1, 'Strong tea. Too strong!')) FROM tokenize('texts')
CREATE OR REPLACE MACRO tokenize(texts, id_column := 'doc_id', text_column := 'text', strict := TRUE) AS TABLE
WITH _texts AS MATERIALIZED (
    SELECT * REPLACE (text::VARCHAR AS text), row_number() OVER (ORDER BY doc_id, text) AS _text_id
    FROM _named_texts(texts, id_column, text_column)
    WHERE CASE
        WHEN regexp_matches(typeof(text), '^(BLOB|STRUCT|MAP)|\]$')
            THEN error('The column text is ' || typeof(text) || '. Give strings: decode bytes, and join lists.')
        WHEN doc_id IS NULL AND text IS NOT NULL THEN error('A text has no doc_id. Give each one, as by row_number().')
        WHEN strict AND _needs_rules(text::VARCHAR)
            THEN error(
                'The text ' || doc_id || ' needs the rules of its language, which SQL lacks. Use `duckdb-colloc ingest`'
                || ' with --table, or give strict := FALSE to cut it as English is.'
            )
        ELSE TRUE
    END
),

_paragraphs AS (
    SELECT text_id, unnest(parts) AS paragraph, unnest(range(len(parts))) AS paragraph_id
    FROM (
        SELECT
            _text_id AS text_id,
            regexp_split_to_array(
                respell(regexp_replace(text, '\r\n?', chr(10), 'g')), '\n[\pZ\p{Cc}\p{Cf}]*\n'
            ) AS parts
        FROM _texts
    )
),

_runs AS MATERIALIZED (
    SELECT text_id, paragraph_id, unnest(parts) AS run, unnest(range(len(parts))) AS run_id
    FROM (SELECT *, regexp_extract_all(paragraph, '[^\s\v\x1c-\x1f\x85\pZ]+') AS parts FROM _paragraphs)
),

-- Each distinct run is cut once.
_pieces AS (
    SELECT
        run,
        unnest(parts) AS word,
        unnest(range(len(parts))) AS piece_id,
        unnest(list_slice([''] || parts, 1, len(parts))) AS attached_to,
        len(parts) AS pieces
    FROM (SELECT run, regexp_extract_all(run, token_pattern()) AS parts FROM (SELECT DISTINCT run FROM _runs))
),

_roles AS MATERIALIZED (
    SELECT
        run,
        piece_id,
        word,
        CASE
            WHEN regexp_full_match(word, sentence_patterns()['bracket']) THEN TRUE
            WHEN regexp_full_match(word, sentence_patterns()['final_quote']) THEN piece_id > 0 OR pieces = 1
            WHEN regexp_full_match(word, sentence_patterns()['plain_quote']) THEN piece_id > 0
            ELSE regexp_full_match(word, sentence_patterns()['initial_quote']) AND piece_id = greatest(pieces - 1, 1)
        END AS is_closer,
        CASE
            WHEN word = '.' AND regexp_full_match(attached_to, sentence_patterns()['short_form']) THEN 'etc'
            WHEN word = '.' AND regexp_full_match(attached_to, sentence_patterns()['numbered']) THEN 'numbered'
            WHEN regexp_full_match(word, sentence_patterns()['needs_no_space']) THEN 'strong'
            WHEN regexp_full_match(word, sentence_patterns()['ellipsis']) THEN 'ellipsis'
            WHEN regexp_full_match(word, sentence_patterns()['end_mark']) THEN 'plain'
            WHEN regexp_full_match(word, sentence_patterns()['etc']) THEN 'etc'
            WHEN regexp_full_match(word, sentence_patterns()['abbreviation']) THEN 'abbreviation'
            ELSE 'none'
        END AS ends_as,
        CASE
            WHEN regexp_full_match(word, sentence_patterns()['opener']) THEN 'opener'
            WHEN regexp_full_match(word, sentence_patterns()['lower']) THEN 'lower'
            WHEN regexp_full_match(word, sentence_patterns()['upper']) THEN 'upper'
            WHEN regexp_full_match(word, sentence_patterns()['number']) THEN 'number'
            WHEN regexp_full_match(word, sentence_patterns()['han']) THEN 'han'
            WHEN regexp_full_match(word, sentence_patterns()['end_mark']) THEN 'never'
            WHEN regexp_full_match(word, sentence_patterns()['comma']) THEN 'never'
            ELSE 'other'
        END AS starts_as
    FROM _pieces
),

_in_context AS (
    SELECT
        text_id,
        piece_id,
        word,
        is_closer,
        starts_as,
        row_number() OVER () AS position,
        lag(text_id) OVER () = text_id AND lag(paragraph_id) OVER () = paragraph_id AS continues,
        lag(is_closer) OVER () AS follows_closer,
        -- Up to four closing quotes and brackets stay with their sentence.
        CASE
            WHEN NOT follows_closer THEN lag(ends_as) OVER ()
            WHEN NOT lag(is_closer, 2) OVER () THEN lag(ends_as, 2) OVER ()
            WHEN NOT lag(is_closer, 3) OVER () THEN lag(ends_as, 3) OVER ()
            WHEN NOT lag(is_closer, 4) OVER () THEN lag(ends_as, 4) OVER ()
            ELSE lag(ends_as, 5) OVER ()
        END AS follows
    -- A window without an order of its own streams the sorted rows. Narrow keys halve the time of that sort.
    FROM (
        SELECT * FROM _runs INNER JOIN _roles USING (run)
        ORDER BY text_id, paragraph_id::INTEGER, run_id::INTEGER, piece_id::INTEGER
    )
),

_opening AS (
    SELECT
        *,
        CASE
            WHEN continues IS NOT TRUE THEN TRUE
            WHEN coalesce(follows, 'none') = 'none' OR is_closer OR starts_as = 'never' THEN FALSE
            WHEN piece_id > 0 AND follows <> 'strong' AND starts_as <> 'han' THEN FALSE
            WHEN follows = 'etc' THEN starts_as IN ('upper', 'opener')
            WHEN follows = 'abbreviation' THEN starts_as = 'opener'
            WHEN follows = 'numbered' AND starts_as = 'number' THEN FALSE
            ELSE NOT (starts_as = 'lower' AND (follows_closer OR follows = 'ellipsis'))
        END AS opens
    FROM _in_context
),

_in_sentences AS (
    SELECT
        text_id, position, word,
        count(nullif(opens, FALSE)) OVER (ROWS UNBOUNDED PRECEDING) AS sentence_id  -- noqa: CP02, PRS
    FROM _opening
)

SELECT _texts.doc_id, token.sentence_id, token.position, token.word, _texts.* EXCLUDE (doc_id, text, _text_id, _always)
FROM _streamed('_in_sentences') AS token
INNER JOIN _texts ON token.text_id = _texts._text_id;
