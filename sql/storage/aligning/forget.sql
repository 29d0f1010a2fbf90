-- Forgets how the documents in _removed were aligned, and each segment that is then left with one side.
DELETE FROM _aligned WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _links
WHERE doc_id IN (SELECT _removed.doc_id FROM _removed) OR other_doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _segments
WHERE doc_id IN (SELECT _removed.doc_id FROM _removed) OR segment_id IN (
    SELECT side.segment_id
    FROM _segments AS side
    GROUP BY side.segment_id
    HAVING count_if(side.doc_id NOT IN (SELECT _removed.doc_id FROM _removed)) < 2
);
