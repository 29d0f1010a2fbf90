-- For a parameter `names`: true for 'only', false for 'hide', and NULL if names are listed with the rest.
CREATE OR REPLACE MACRO _wants_names(choice) AS
CASE coalesce(choice::VARCHAR, 'show')
    WHEN 'only' THEN TRUE
    WHEN 'hide' THEN FALSE
    WHEN 'show' THEN NULL
    ELSE error('names cannot be ' || choice::VARCHAR || '. Choose hide, only or show.')
END;
