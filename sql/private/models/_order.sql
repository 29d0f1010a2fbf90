-- How many words some `ids` stand for.
CREATE OR REPLACE MACRO _order(ids) AS
length(ids) >> 2;
