-- How many true pairs the best n hold, on average over every order of the tie that the cut falls in.
CREATE OR REPLACE MACRO _expected_hits(n, tied, hits, higher, higher_hits) AS
higher_hits + (n - higher) * hits / tied;
