-- Digests by which a text can be known again: for each document of the files with $paths, and each file in $whole.
-- `text` is of its words in any case. Texts that share most of their runs of three words share a `likeness` (MinHash).
-- A mark is telling if it is the only one in its file, and is neither a name that only counts nor a short text.
CREATE OR REPLACE TEMP TABLE _marks AS
WITH _chosen AS (
    SELECT
        doc_id,
        source_file,
        is_whole,
        if(is_whole, NULL, name) AS name,
        if(is_whole, min(doc_id) OVER (PARTITION BY source_file), doc_id) AS text_id
    FROM (SELECT doc_id, name, source_file FROM _documents) AS document
    INNER JOIN (
        SELECT unnest($paths::VARCHAR[]) AS source_file, FALSE AS is_whole
        UNION ALL
        SELECT unnest($whole::VARCHAR[]) AS source_file, TRUE AS is_whole
    ) AS files USING (source_file)
),

-- Of a long file only the opening is read, for speed. It has a likeness, but no mark of its text.
_stretches AS (
    SELECT
        text_id,
        bool_or(is_whole) AND count(*) > 1500 AS is_cut,
        if(is_cut, min(position) + 1500, max(position)) AS last_read
    FROM _tokens
    INNER JOIN _chosen USING (doc_id)
    GROUP BY text_id
),

_hashed AS (
    SELECT text_id, position, vocabulary.code
    FROM _tokens
    INNER JOIN _chosen USING (doc_id)
    INNER JOIN _stretches USING (text_id)
    INNER JOIN (
        SELECT word_id, md5_number_lower(lower(word)) >> 3 AS code FROM _words WHERE regexp_matches(word, '[\pL\pN]')
    ) AS vocabulary USING (word_id)
    WHERE position <= last_read
),

_runs AS MATERIALIZED (
    SELECT
        text_id,
        row_number() OVER in_order AS number,
        code,
        xor(xor(code, 3 * lag(code) OVER in_order), 5 * lag(code, 2) OVER in_order) AS run
    FROM _hashed
    WINDOW in_order AS (PARTITION BY text_id ORDER BY position)
),

_wordings AS (
    SELECT text_id, count(*) AS size, sha256(sum(coalesce(run, code)::HUGEINT * number)::VARCHAR) AS wording
    FROM _runs
    INNER JOIN _stretches USING (text_id)
    WHERE NOT is_cut
    GROUP BY text_id
),

_found AS (
    SELECT
        text_id,
        unnest(['text', 'name and text', 'name', 'name in format 3']) AS kind,
        unnest([wording, sha256(name || ' ' || coalesce(wording, '')), sha256('name ' || name), sha256(name)]) AS mark,
        unnest([size >= 4, TRUE, name !~ '.*#\d+', name !~ '.*#\d+']) AS may_tell
    FROM _chosen
    LEFT JOIN _wordings USING (text_id)
    WHERE doc_id = text_id
    UNION ALL
    SELECT text_id, 'likeness' AS kind, md5(min(run, 4)::VARCHAR) AS mark, TRUE AS may_tell
    FROM (SELECT DISTINCT text_id, run FROM _runs WHERE run IS NOT NULL) AS runs
    GROUP BY text_id, run % 11
    HAVING count(*) > 1
)

SELECT
    doc_id,
    source_file AS path,
    kind,
    mark,
    may_tell AND count(*) OVER (PARTITION BY source_file, kind, mark) = 1 AS is_telling
FROM _found
INNER JOIN _chosen ON _found.text_id = _chosen.doc_id
WHERE mark IS NOT NULL;
