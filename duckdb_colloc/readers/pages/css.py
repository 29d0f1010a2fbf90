"""How a browser lays out each element of a page: by the HTML standard's defaults, and by the page's own styles."""

import re
from contextlib import suppress
from typing import NamedTuple

from turbohtml import Document, Element
from turbohtml.cssom import StyleSheet, computed_style

DISPLAYS = {
    tag: display
    for display, tags in {
        "block": "address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset "
        "figcaption figure footer foreignObject form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu "
        "nav ol optgroup option p plaintext pre search section select summary table td text textarea th tr ul xmp",
        # These show something that is not text, and hold only what stands in for it.
        "replaced": "audio canvas embed iframe img input meter progress video",
        "inline-apart": "svg mi mn mo ms mtext",
    }.items()
    for tag in tags.split()
}
# No style shows these. Ruby is shown, but it is a reading aid.
_NEVER_TEXT = re.compile(
    "annotation(-xml)?|datalist|defs|desc|head|metadata|mphantom|no(embed|frames|script)|rp|rtc?|script|style|symbol"
    "|template|title"
).fullmatch
_KEEP_LINES = {"pre", "listing", "plaintext", "textarea", "xmp"}
_PROPERTIES = ("display", "visibility", "white-space", "vertical-align", "position", "float")
_SETS_ONE = re.compile("|".join(_PROPERTIES), re.IGNORECASE).search
# Tells a property that the page leaves alone from one that it sets to its initial value.
_UNSET = ":where(*) {display: default; visibility: default; white-space: default; vertical-align: default}"
_ANY_SCREEN = r"\s*(?:only\s+)?(?:screen|all)\s*(?:,[^{}]*)?"
_ALWAYS_APPLIES = re.compile(rf"(?i)@(?:media{_ANY_SCREEN}|layer[^{{}};]*)\{{((?:[^{{}}]*+\{{[^{{}}]*+\}})*+)\s*\}}")
_LONGEST_INITIAL = 3


class Look(NamedTuple):
    # "none", "block", "inline", "inline-apart", "replaced", or "items" for a block whose children are all blocks.
    display: str = "block"
    is_visible: bool = True
    keeps_lines: bool = False
    is_raised: bool = False


class Styles:
    """Solving the cascade is slow, so it is done only for the elements and the rules that bear on the text."""

    def __init__(self, page: Document) -> None:
        self._styled = {element for element in page.select("[style]") if _SETS_ONE(element.attr("style") or "")}
        rules = [_UNSET]
        for sheet in page.select("style"):
            is_inert = any(isinstance(above, Element) and above.tag == "template" for above in sheet.ancestors)
            if not is_inert and re.fullmatch(_ANY_SCREEN, (sheet.attr("media") or "all").lower()):
                for rule in StyleSheet(_ALWAYS_APPLIES.sub(r"\1", sheet.text)).rules:
                    if any(name in rule.style for name in _PROPERTIES):
                        # Such a selector is broken, or chooses no element: p::before.
                        with suppress(ValueError):
                            self._styled.update(page.select(rule.selector_text))
                            rules.append(f"{rule.selector_text} {{{rule.style.text}}}")
            sheet.extract()
        if self._styled and page.root is not None:
            page.root.append(sheet := Element("style"))
            sheet.set_text("\n".join(rules))

    def hidden(self) -> list[Element]:
        """What the page's own styles hide."""
        return [element for element in self._styled if self.look(element, Look()).display == "none"]

    def look(self, element: Element, parent: Look) -> Look:
        tag = element.tag
        if _NEVER_TEXT(tag):
            return Look("none")
        display = "none" if _is_shut(element) else DISPLAYS.get(tag, "inline")
        look = Look(
            display, parent.is_visible, parent.keeps_lines or tag in _KEEP_LINES, parent.is_raised or tag == "sup"
        )
        if element in self._styled:
            look = _restyled(look, element, parent)
        if tag in ("html", "body") and (look.display == "none" or not look.is_visible):
            # A page that hides all of itself is waiting for a script to show it.
            return Look()
        return look._replace(display="block") if parent.display == "items" and look.display == "inline" else look


def _is_shut(element: Element) -> bool:
    given = element.attrs
    return "hidden" in given or ("open" not in given and (element.tag == "dialog" or "popover" in given))


def _restyled(look: Look, element: Element, parent: Look) -> Look:
    style = computed_style(element)
    display, visibility, spaces, height, position, side = (style[name].lower() for name in _PROPERTIES)
    if display == "default" or (display != "none" and DISPLAYS.get(element.tag) == "replaced"):
        display = look.display
    elif display.endswith(("flex", "grid")):
        display = "items"
    elif display != "none":
        display = "block" if display.startswith(("block", "flow", "list-item", "table")) else "inline"
    is_initial = side != "none" and len(text := element.text) <= _LONGEST_INITIAL and text[-1:].isalpha()
    if is_initial and display == "block" and element.tag not in DISPLAYS:
        display = "inline"
    elif display == "inline" and not is_initial and (position in ("absolute", "fixed") or side != "none"):
        display = "inline-apart"
    return Look(
        display,
        {"visible": True, "hidden": False, "collapse": False}.get(visibility, look.is_visible),
        look.keeps_lines if spaces == "default" else spaces.startswith(("pre", "break-spaces")),
        look.is_raised or height == "super" if height != "baseline" or position == "relative" else parent.is_raised,
    )
