-- True when no cell of the 2 x 2 table is negative. A word that fills over half the corpus can break this.
CREATE OR REPLACE MACRO _has_four_cells(n12, n1, n2, n) AS
n2 - n12 <= n - n1;
