-- One row per word of the text. A search reads these numbers, and then spells only the words that might match.
CREATE TABLE _initials (word_id INTEGER, initials INTEGER);
