-- Why the share of singletons cannot serve as the unseen mass, or NULL if it can.
CREATE OR REPLACE MACRO _singleton_objection(method, singletons, total) AS
CASE
    WHEN singletons = 0
        THEN method || ' does not apply: there are no singletons to estimate the unseen from. Use lidstone.'
    WHEN singletons = total
        THEN method || ' does not apply: every item is a singleton, so there is one distinct count. Use lidstone.'
END;
