-- In a stream of sorted tokens, the word `steps` before this one, or `opening` past a gap or the sentence's start.
CREATE OR REPLACE MACRO _word_before(steps, doc_id, sentence_id, place, word, opening) AS
if(
    lag(place, steps) OVER () = place - steps
    AND lag(sentence_id, steps) OVER () IS NOT DISTINCT FROM sentence_id
    AND lag(doc_id, steps) OVER () IS NOT DISTINCT FROM doc_id,
    lag(word, steps) OVER (),
    opening
);
