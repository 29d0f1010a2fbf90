"""What a download or a saved view records of how it was made."""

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


def summary_of(page: Page) -> str:
    """A line that tells a saved view from the others."""
    tab = page.tabs[page.path].text if page.path in page.tabs else page.title
    fields = [field for place in ("lead", "scope", "main") for field in page.form.at(place) if field.is_changed]
    said = (_as_shown(one) if one.place == "lead" else f"{one.label}: {_as_shown(one)}" for one in fields)
    subject = page.subject if not page.form.at("lead") else ""
    return " · ".join(filter(None, [", ".join(filter(None, dict.fromkeys([page.section, tab]))), subject, *said]))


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
