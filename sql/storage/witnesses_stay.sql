-- Whether the text up to $after has the witnesses that it had alone: documents as before, or passages as before.
SELECT _are_few(count_if(is_original AND ends <= $after)) = _are_few(count_if(is_original)) AS stay
FROM _measured_documents;
