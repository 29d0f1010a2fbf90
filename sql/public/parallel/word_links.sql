-- One row per token and token that translates it, in both directions: doc_id, position, other_doc_id, other_position.
-- Example: FROM word_links()
CREATE OR REPLACE MACRO word_links() AS TABLE
SELECT doc_id, position, other_doc_id, other_position FROM _stored('_links')
UNION ALL
SELECT other_doc_id, other_position, doc_id, position FROM _stored('_links');
