-- A token as a model spells it. One that looks like <s>, </s>, <unk> or KenLM's <UNK> gets a backslash in front.
CREATE OR REPLACE MACRO _escaped(word) AS
CASE WHEN ends_with(word, '>') THEN regexp_replace(word, '^\\*<(s|/s|unk|UNK)>$', '\\\0') ELSE word END;
