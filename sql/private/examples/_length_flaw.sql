-- What a sentence of so many tokens loses as an example. From 8 to 20 it loses nothing.
CREATE OR REPLACE MACRO _length_flaw(tokens) AS
greatest(2 * (8 - tokens), tokens - 20, 0);
