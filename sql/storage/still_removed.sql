-- The paths and the digests of files whose documents were removed, and have not been ingested since, with the day.
SELECT mark, max(time)::DATE::VARCHAR AS day
FROM (SELECT *, unnest([input, digest]) AS mark FROM _history WHERE action IN ('added', 'replaced', 'removed'))
WHERE mark <> ''
GROUP BY mark
HAVING arg_max(action, change) = 'removed';
