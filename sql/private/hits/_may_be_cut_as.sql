-- Whether this corpus may have a phrase, typed in lower case, as one of its _phrase_readings. Only a parser cuts
-- "cannot", and other text has "can not" as written.
CREATE OR REPLACE MACRO _may_be_cut_as(typed, reading) AS
NOT list_contains(_split_phrase(typed), 'cannot') OR 'cannot' IN reading OR _stores('deprel');
