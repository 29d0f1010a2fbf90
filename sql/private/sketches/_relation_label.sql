-- A dependency label without the subtypes that a sketch ignores. Those of TIGER's that cover several relations are told
-- apart by the dependent's tag, Universal or STTS, and get spaCy's English names.
CREATE OR REPLACE MACRO _relation_label(deprel, tag) AS
CASE
    WHEN deprel IN ('nk', 'NK') THEN CASE
        WHEN tag IN ('ADJ', 'ADJA') THEN 'amod'
        WHEN tag IN ('NOUN', 'PROPN', 'PRON', 'NN', 'NE', 'PPER') THEN 'pobj'
    END
    WHEN deprel IN ('mo', 'mnr', 'op', 'cvc', 'sbp', 'MO', 'MNR', 'OP', 'CVC', 'SBP') THEN CASE
        WHEN tag IN ('ADP', 'APPR', 'APPRART') THEN 'prep'
        WHEN tag IN ('ADV', 'ADJ', 'ADJD') THEN 'advmod'
    END
    WHEN deprel = 'CD' THEN 'cd'
    ELSE regexp_extract(deprel, '^(?:nsubj:pass|nmod:poss|compound:prt|[^:]*)')
END;
