-- Whether the token pattern would plainly cut a text wrongly: it has words without spaces between them or, unless it is
-- English, an elision or a German ordinal.
CREATE OR REPLACE MACRO _needs_rules(raw_text) AS
regexp_matches(raw_text, format('[{0}]\n?[{0}]', unspaced_letters()))
OR (
    regexp_matches(
        raw_text,
        '(^|\s)(([cdjlmnsCJLS]|qu|[dn]ell|d?all|sull|un)[''’][aàeéèhiouy]\pL|([AaIi]m|de[mnrs]|vom|zum) \d\d?\. )'
    )
    AND NOT regexp_matches(raw_text, '(?i)(^|\s)(the|and|of|to|is|you)\s')
);
