-- The dependency labels that a sketch shows, from Universal Dependencies and from spaCy's English models, with what
-- the head calls its dependent, and the dependent its head.
CREATE OR REPLACE MACRO _relation_names() AS TABLE
SELECT unnest(labels) AS label, of_head, of_dependent
FROM (
    VALUES
    (['obj', 'dobj'], 'object', 'object of'),
    (['nsubj'], 'subject', 'subject of'),
    (['nsubj:pass', 'nsubjpass'], 'passive subject', 'passive subject of'),
    (['iobj', 'dative'], 'indirect object', 'indirect object of'),
    (['xcomp', 'acomp', 'oprd'], 'complement', 'complement of'),
    (['amod'], 'modifier', 'modifies'),
    (['advmod'], 'adverb', 'adverb of'),
    (['compound'], 'noun modifier', 'noun modifier of'),
    (['compound:prt', 'prt'], 'particle', 'particle of'),
    (['nmod:poss', 'poss'], 'possessor', 'possessor of'),
    (['conj'], 'and/or', 'and/or')
) AS named (labels, of_head, of_dependent);
