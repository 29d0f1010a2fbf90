-- Lists for removal the documents from each of $starts up to the same one of $stops.
CREATE TEMP TABLE _removed AS
SELECT unnest(range(first_id, stop_id)) AS doc_id
FROM (SELECT unnest($starts::BIGINT[]) AS first_id, unnest($stops::BIGINT[]) AS stop_id) AS files;
