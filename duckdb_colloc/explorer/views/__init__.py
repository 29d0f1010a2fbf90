"""A module for each view, and `ranking`, `rates` and `concordance` for what several share."""

from . import collocations, estimators, evidence, excerpt, keywords, overview, search, sketch, word

VIEWS = {
    "/": overview.overview,
    "/collocations": collocations.collocations,
    "/word": word.collocates,
    "/word/frequency": word.frequency,
    "/word/sketch": sketch.sketch,
    "/word/compare": sketch.compare,
    "/search": search.lines,
    "/search/groups": search.groups,
    "/search/collocates": search.collocates,
    "/keywords": keywords.keywords,
    "/estimators": estimators.estimators,
    "/lines": evidence.lines,
    "/passage": excerpt.excerpt,
}
