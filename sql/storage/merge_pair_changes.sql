-- Adds the stored counts to the changes. Documents come and go whole, so `docs` adds up too.
CREATE OR REPLACE TEMP TABLE _pair_changes AS
SELECT
    id1,
    id2,
    coalesce(stored.n12, 0) + coalesce(changed.n12, 0) AS n12,
    coalesce(stored.docs, 0) + coalesce(changed.docs, 0) AS docs
FROM _pairs AS stored
FULL JOIN _pair_changes AS changed USING (id1, id2)
WHERE coalesce(stored.n12, 0) + coalesce(changed.n12, 0) > 0;
