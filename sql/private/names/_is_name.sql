-- Whether an item is a name, when so many of its sightings have one of the `name_tokens`.
CREATE OR REPLACE MACRO _is_name(as_name, sightings) AS
2 * coalesce(as_name, 0) >= sightings;
