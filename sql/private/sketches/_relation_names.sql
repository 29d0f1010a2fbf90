-- The dependency labels that a sketch shows, from Universal Dependencies, spaCy's English models and TIGER, with
-- what the head calls its dependent, and the dependent its head.
CREATE OR REPLACE MACRO _relation_names() AS TABLE
SELECT unnest(labels) AS label, of_head, of_dependent
FROM (
    VALUES
    (['obj', 'dobj', 'oa', 'OA'], 'object', 'object of'),
    (['nsubj', 'sb', 'SB'], 'subject', 'subject of'),
    (['nsubj:pass', 'nsubjpass'], 'passive subject', 'passive subject of'),
    (['iobj', 'dative', 'da', 'DA'], 'indirect object', 'indirect object of'),
    (['xcomp', 'acomp', 'oprd', 'pd', 'PD'], 'complement', 'complement of'),
    (['amod'], 'modifier', 'modifies'),
    (['advmod'], 'adverb', 'adverb of'),
    (['compound'], 'noun modifier', 'noun modifier of'),
    (['compound:prt', 'prt', 'svp', 'SVP'], 'particle', 'particle of'),
    (['nmod:poss', 'poss', 'ag', 'AG'], 'possessor', 'possessor of'),
    (['conj'], 'and/or', 'and/or')
) AS named (labels, of_head, of_dependent);
