-- Notes the languages of the documents past position $after, from the (doc_id, language, cut_as) of their chunks.
INSERT INTO _languages
SELECT
    doc_id,
    mode(language) FILTER (WHERE language NOT IN ('', 'und')) AS language,
    if(min(cut_as) <> max(cut_as), '?', min(cut_as)) AS cut_as
FROM (SELECT doc_id FROM _extents WHERE first_position > $after) AS added
LEFT JOIN _staged_languages USING (doc_id)
GROUP BY doc_id;
