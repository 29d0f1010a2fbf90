-- Whether I is the capital of ı. In a corpus that is mostly Turkish or Azerbaijani, an ingest makes this TRUE.
CREATE OR REPLACE MACRO _has_dotless_i() AS
FALSE;
