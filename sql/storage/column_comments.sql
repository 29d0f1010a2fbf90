-- The comments on the columns of the public views. A measure's is the start of its header.

-- doc_id: The number of the document.
-- name: The name of the document.
-- source_file: The file that the document was read from.
-- text: The text of the document, as written.
-- sentence_id: The number of the sentence.
-- position: The number of the token in the whole corpus.
-- word: The word as it is counted.
-- word_id: The id of the word, until the corpus changes.
-- lower_id: The id of the word, which the analyses read in lower case.
-- lemma: The dictionary form, if the text is annotated.
-- pos: The part of speech, if the text is tagged.
-- head: The position of the token's head, if the text is parsed. NULL for a root.
-- deprel: The token's relation to its head, if the text is parsed.
-- is_repeated: Whether the token is in text that repeats earlier text.
-- _vocabulary: The state of the corpus that the ids belong to.

-- kind: What the stretch is, such as p for a paragraph.
-- first_position: The position of its first token.
-- last_position: The position of its last token.
-- speaker: Who speaks.

-- w1: The first word of the pair.
-- w2: The second word of the pair.
-- n12: How often the pair occurs.
-- n1: How often w1 occurs.
-- n2: How often w2 occurs.
-- n: How many tokens the corpus has.
-- expected: The n12 that chance would give, n1 n2 / n.
-- freq: How often the word occurs.
-- docs: How many documents have it.
-- witnesses: How many independent pieces of text have it. The robust measures count these.
-- r: A count.
-- n_r: How many items were seen r times.

-- segment_id: The number of the segment, until its text is aligned again.
-- alignments.language: The ISO 639 code of the document's language.
-- score: The probability that the segment's sides translate each other.

-- change: The number of the ingest or removal.
-- time: When it was made, in UTC.
-- action: What happened to the input.
-- input: The file or other input.
-- digest: The SHA-256 of the file.
-- documents: How many documents it concerned.
-- options: How the input was read, as JSON.
-- problem: Why the input was left out.
-- versions: The versions of the software, as JSON.

-- task: What the view or macro is for.
-- help.name: The name of the view or macro.
-- description: What it gives. Its comment has the details.
-- example: A query that uses it.
