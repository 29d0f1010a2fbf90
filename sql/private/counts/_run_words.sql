-- The words of one of the _runs, as a list.
CREATE OR REPLACE MACRO _run_words(w1, w2, w3, w4, w5, w6, w7, w8) AS
list_filter([w1, w2, w3, w4, w5, w6, w7, w8], lambda one: one IS NOT NULL);
