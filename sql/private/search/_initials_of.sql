-- A word's first three characters, whatever their case, as a number: a byte for each, and 255 for one that it lacks.
CREATE OR REPLACE MACRO _initials_of(word) AS
((unicode(lower(upper(left(word, 3)))) & 255) << 16)
+ ((unicode(lower(upper(left(word, 3)))[2]) & 255) << 8)
+ (unicode(lower(upper(left(word, 3)))[3]) & 255);
