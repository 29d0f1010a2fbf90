-- The kinds of token that say where a sentence ends, as regular expressions for whole tokens. docs/tokenizer.md states
-- the rules, which `tokenize` and duckdb_colloc/text/sentences.py both apply.
-- Example: SELECT sentence_patterns()
CREATE OR REPLACE MACRO sentence_patterns() AS
{
    'end_mark': '[.!?…]+|[。！？｡।॥؟۔።፧։။។៕།‼⁇⁈⁉．]',
    'needs_no_space': '[。！？｡।॥؟۔።፧։။។៕།‼⁇⁈⁉]',
    'ellipsis': '\.\.+|…+',
    'comma': '[,;:，、；]',
    'bracket': '\p{Pe}',
    'final_quote': '\p{Pf}',
    'plain_quote': '["'']',
    'initial_quote': '\p{Pi}',
    'han': '[\p{Han}\p{Hiragana}\p{Katakana}].*',
    'lower': '\p{Ll}.*',
    'upper': '\p{Lu}.*',
    'number': '\p{Nd}.*',
    'etc': '(?:etc|usw)\.',
    -- These end a sentence before a word that is capitalised only at the start of one.
    'abbreviation': '(?:\p{Lu}\.)+|(?:[ap]\.m|Ph\.D|Inc|Ltd|Corp|Co|Jr|Sr|St)\.',
    'opener': '(?:The|This|That|These|Those|There|Then|It|Its|He|His|She|Her|We|Our|They|Their|You|Your|My|But|However'
    || '|In|If|When|What|Why|How|Please)(?:''.*)?',
    -- These are words too, or have a point only sometimes, so the point is a token of its own.
    'short_form': 'al|eds?|ibid|cit|esp|incl|resp|dept|govt|Bros|Esq|Ave|Blvd|Rd|ft|lbs?|oz|hrs?|mins?|ca|vgl|ggf',
    'numbered': '[Nn]os?|Nr|[Aa]rt|[Cc]h(?:ap)?|[Ee]qs?|[Ss]ect?|[Ff]igs?|[Vv]ols?|Tab'
    || '|[Tt]el|[Ee]xt|[cpv]|Mar|Apr|Ju[ln]'
};
