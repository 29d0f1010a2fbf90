-- One row per sentence, for searches that name its ends.
CREATE TABLE _sentence_extents (doc_id BIGINT, first_position BIGINT, last_position BIGINT);
