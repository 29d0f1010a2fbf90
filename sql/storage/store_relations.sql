-- Counts the margins of the word sketches again. Where no token has a dependency, they are those that the tags suggest.
DELETE FROM _relation_counts;

INSERT INTO _relation_counts
WITH _all_parsed AS NOT MATERIALIZED (SELECT * FROM _with_grammar('tokens'))

SELECT * FROM _relation_margins('_all_parsed');
