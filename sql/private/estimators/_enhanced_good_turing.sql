-- enhanced_good_turing for the _bin_spectra of these arguments, with c_r, and an `objection` in place of an error.
CREATE OR REPLACE MACRO _enhanced_good_turing(bigrams, vocabulary, counts) AS TABLE
WITH _overall AS (
    SELECT r, r_star, objection FROM _simple_good_turing(counts, 1.96)
),

_with_next AS (
    SELECT *, CASE WHEN lead(r) OVER in_bin = r + 1 THEN lead(n_r) OVER in_bin ELSE 0 END AS n_next
    FROM _bin_spectra(bigrams, vocabulary, counts)
    WINDOW in_bin AS (PARTITION BY bin ORDER BY r)
),

-- Turing's (r + 1) N_(r+1) / N_r within the bin, with pseudo-items that take over where the bin is sparse.
_shrunk AS (
    SELECT
        cell.*,
        _overall.objection,
        CASE
            -- One pseudo-singleton, among as many bigrams as independent words would need to yield it.
            WHEN cell.r = 0 THEN (n_next + 1) / (n_r + 1 + pow(10, -(bin + 0.5) / 3))
            -- The noise in Turing's estimate grows as (r + 1)², and the pseudo-items with it.
            ELSE ((cell.r + 1) * n_next + 8 * pow(cell.r + 1, 2) * _overall.r_star) / (n_r + 8 * pow(cell.r + 1, 2))
        END AS weight
    FROM _with_next AS cell
    INNER JOIN _overall ON cell.r = _overall.r
)

SELECT
    bin,
    r,
    n_r,
    total * weight / sum(n_r * weight) OVER () AS r_star,
    r_star / total AS p,
    n_r * p AS mass,
    c_r,
    replace(objection, 'Simple', 'Enhanced') AS objection
FROM _shrunk;
