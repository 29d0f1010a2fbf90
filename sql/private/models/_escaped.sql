-- A token as a model spells it. One that looks like <s>, </s> or <unk> gets a backslash in front.
CREATE OR REPLACE MACRO _escaped(word) AS
CASE WHEN ends_with(word, '>') THEN regexp_replace(word, '^\\*<(s|/s|unk)>$', '\\\0') ELSE word END;
