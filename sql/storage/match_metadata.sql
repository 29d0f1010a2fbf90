-- For each document, the row of _metadata_keys that fits it best: by name, by path, by file name, or by its stem.
-- Failing those, a part of a file, such as emma.txt#3, takes the row of the file. A record's id must be exact.
WITH _names AS (
    SELECT
        doc_id,
        source_file,
        (SELECT min(_files.place) FROM _files WHERE _files.path = source_file) AS place,
        doc_id >= $first_doc_id OR (source_file IN (SELECT unnest($also::VARCHAR[]))) IS TRUE AS is_given,
        unnest([0, 6]) AS first_preference,
        unnest([name, nullif(regexp_replace(name, '#\d+$', ''), name)]) AS name
    FROM _documents
),

_readings AS (
    SELECT
        doc_id,
        is_given,
        first_preference + unnest(range(6)) AS preference,
        unnest([
            name,
            place,
            source_file,
            parse_filename(name),
            regexp_replace(name, '(?i)\.\w+(\.(gz|bz2|xz|zst))?$', ''),
            regexp_replace(parse_filename(name), '(?i)\.\w+(\.(gz|bz2|xz|zst))?$', '')
        ]) AS reading
    FROM _names
    WHERE name IS NOT NULL
),

_best AS (
    SELECT doc_id, is_given, arg_min(row_index, preference) AS row_index
    FROM _readings
    INNER JOIN _metadata_keys ON nfc_normalize(reading) = nfc_normalize(document_name)
    WHERE preference = 0 OR NOT ((is_given AND $has_records) OR doc_id IN (SELECT _records.doc_id FROM _records))
    GROUP BY doc_id, is_given
)

-- A row that names one of the documents given with it is not about an older one that only shares the name.
SELECT row_index, doc_id
FROM _best
QUALIFY is_given OR NOT bool_or(is_given) OVER (PARTITION BY row_index);
