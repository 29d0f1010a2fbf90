-- Whether a side of `keywords` is a frequency list, and not a source. A list may call its ranks `position`.
CREATE OR REPLACE MACRO _is_list(relation) AS
NOT _has_column(relation, ['position']) OR (_has_column(relation, ['freq']) AND NOT _has_column(relation, ['doc_id']));
