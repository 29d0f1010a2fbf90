-- Whether so many documents are too few to be the witnesses of a bound.
CREATE OR REPLACE MACRO _are_few(documents) AS
documents < 10;
