-- The documents that were cut by other rules than those of their language. $with_rules lists the languages with any.
SELECT doc_id FROM _languages WHERE cut_as <> if(list_contains($with_rules, language), language, '');
