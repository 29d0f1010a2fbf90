from typing import TYPE_CHECKING, Annotated

from ..core.calls import call
from ..core.groups import divided
from ..core.parameters import Group, Option
from ..core.statement import Values, with_clause
from .distances import WORDS, Words, as_texts, name_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_TEXTS = """SELECT {name} AS name, colour, oddness, is_outlier, profile
FROM {profiles}
JOIN (
    SELECT {part} AS part, min(name) AS name, if(count(DISTINCT {colour}) = 1, min({colour}), NULL) AS colour
    FROM ({described}) AS documents GROUP BY 1
) USING (part)
ORDER BY part"""


def profiles(
    source: "Source",
    *,
    group: Group = None,
    colour: Annotated[str | None, Option("A metadata column or SQL, whose value each text gets.", "G")] = None,
    words: Words = WORDS,
) -> "pa.Table":
    """List the documents or groups with their rates of the commonest words, from which the tree and the map are drawn.

    A `profile` has each rate as a z-score among the texts, and a length of 1. `oddness` is how far the rates are from
    the mean ones, and an outlier's is unusually large. A text with several values of `colour` gets none.
    """
    from ..core.metadata import Metadata

    texts, metadata, values = as_texts(source, group, words), Metadata.of(source.engine), Values()
    part = texts.source.sample.within if texts.columns else "doc_id"
    value = divided(source, colour, "--colour")[0].sample.within if colour else "NULL"
    query = _TEXTS.format(
        name=name_of("part", texts) if texts.columns else "name",
        profiles=call(values, "text_profiles", source=texts.source.name, groups=texts.name, size=words),
        part=part,
        colour=value,
        described=metadata.describing(metadata.attributes_in(f"{part} {value}")),
    )
    return texts.source.result(with_clause(texts.ctes) + query, **values)
