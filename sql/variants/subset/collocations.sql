-- The scores of the subset that stands in for `tokens`.
CREATE OR REPLACE VIEW collocations AS
SELECT * FROM collocations('tokens');
