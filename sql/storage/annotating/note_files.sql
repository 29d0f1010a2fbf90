-- Records the $options among those that the files of the documents with the $model are read with, so that a new
-- version is annotated too. A pipeline reads only running text.
UPDATE _files SET reading = json_merge_patch(reading, $options)
WHERE path IN (
    SELECT document.source_file FROM _documents AS document
    WHERE
        document.annotated_by = $model
        AND (
            $takes_tokens
            OR document.doc_id IN (SELECT token.doc_id FROM _tokens AS token WHERE token._space_before < 2)
        )
);
