-- A source in which repeated text counts once: each later copy within the given source is a gap.
-- It keeps every column, with `is_repeated` false. The source must be a part of the corpus. An analysis reads its
-- source several times, so materialise this one. For the whole corpus, WHERE NOT is_repeated is far quicker.
-- Example: WITH once AS (FROM without_repeats()) FROM collocations('once', top_n := 20)
CREATE OR REPLACE MACRO without_repeats(source := 'tokens') AS TABLE
WITH _compared AS NOT MATERIALIZED (
    SELECT * FROM _stored_sentences(source)
)

SELECT token.*, FALSE AS is_repeated
FROM (SELECT COLUMNS(lambda column_name: column_name <> 'is_repeated') FROM query_table(source)) AS token
ANTI JOIN _repeats('_compared') AS gap
    ON token.position >> 6 = gap.block AND _has_bit(gap.bits, token.position)
ANTI JOIN _foreign_source(source) ON TRUE;
