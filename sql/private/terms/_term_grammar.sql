-- One row, for the main language of a source: whether `nouns_lead` their adjectives, whether `nouns_have_capitals`, and
-- the keys of the `links` between two nouns, of the `articles` if nouns lead, and of the `fused` words that are both.
CREATE OR REPLACE MACRO _term_grammar(source) AS TABLE
WITH _main_language AS (
    SELECT language
    FROM (SELECT doc_id, language FROM _stored('_languages'))
    INNER JOIN (SELECT doc_id, first_position, last_position FROM _stored('_extents')) USING (doc_id)
    SEMI JOIN _ids(source) ON first_position = position
    GROUP BY language
    ORDER BY sum(last_position - first_position + 1) DESC, language
    LIMIT 1
),

_romance (language, links, articles, fused) AS (
    VALUES
    ('fr', 'de d'' à', 'le la les l'' un une ce cet cette ces son sa ses leur leurs votre vos chaque', 'du des au aux'),
    ('it', 'di d''', 'il lo la i gli le l'' un uno una un'' al alla nel', 'del dello della dei degli delle dell'''),
    ('es', 'de', 'el la los las un una al su sus este esta', 'del'),
    ('pt', 'de', 'o a os as um uma no na nos nas ao seu sua', 'do da dos das'),
    ('gl', 'de', 'o a os as un unha no na nos nas ao seu súa', 'do da dos das'),
    ('ca', 'de d''', 'el la els les l'' un una al als', 'del dels')
)

SELECT
    count(links) > 0 AS nouns_lead,
    count(*) FILTER (WHERE language IN ('de', 'lb')) > 0 AS nouns_have_capitals,
    list_transform(string_split(coalesce(min(links), 'of'), ' '), lambda word: hash(word)) AS links,
    list_transform(string_split(coalesce(min(articles), ''), ' '), lambda word: hash(word)) AS articles,
    list_transform(string_split(coalesce(min(fused), ''), ' '), lambda word: hash(word)) AS fused
FROM _main_language
LEFT JOIN _romance USING (language);
