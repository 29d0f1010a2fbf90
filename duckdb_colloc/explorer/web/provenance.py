"""What a download records of how it was made."""

from ..widgets.form import Field
from ..widgets.page import Page, Panel
from ..widgets.picks import Picks


def provenance(page: Page, panel: Panel, is_brief: bool = False) -> dict[str, str]:
    """Each control, under its label and as the screen shows it. An option that is off is left out.

    A brief one, for a picture's caption, has only those options and controls of the bar that were changed.
    """
    record = {"Corpus": page.facts.title}
    if page.subject and not page.form.at("lead"):
        record[page.title] = f"{page.subject}. {page.lead}"
    for place in ("lead", "scope", "main", "more"):
        for field in page.form.at(place):
            if field.name != "by" and (text := _as_shown(field)) and (field.is_changed or _matters(field, is_brief)):
                record[field.label.partition(" (")[0] if field.name != "q" else "Query"] = text
    return record | ({"Measure": panel.measure} if panel.measure else {})


def _matters(field: Field, is_brief: bool) -> bool:
    if is_brief:
        return field.name == "in" or (field.place in ("lead", "main") and field.name != "names")
    return field.place != "more" or field.default != "0"


def _as_shown(field: Field) -> str:
    if isinstance(field, Picks):
        return field.summary or field.default
    if field.kind == "flag":
        return "no" if field.typed == "0" else "yes"
    return field.options.get(field.typed, field.typed.strip() or field.default)
