-- Whether the choice of `names` lists an item, when so many of its sightings have one of the `name_tokens`.
CREATE OR REPLACE MACRO _is_wanted(as_name, sightings, names) AS
coalesce(_is_name(as_name, sightings) = _wants_names(names), TRUE);
