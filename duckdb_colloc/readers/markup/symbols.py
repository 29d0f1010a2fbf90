"""Fonts that draw other characters than the ones that a file stores."""

import re

# Adobe's Symbol encoding, from 0x20. A space stands for a gap in it, and for the pieces of tall brackets.
_SYMBOL = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?"
    "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    " αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼ "
    "                                "
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵"
    "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑           ⟩∫⌠ ⌡          "
)
# Word stores such a font's codes as they are, or moved to this private area.
_PRIVATE = 0xF000
_FROM_SYMBOL = {start + code: sign for start in (0, _PRIVATE) for code, sign in enumerate(_SYMBOL, 0x20)}
_FROM_PICTURES = dict.fromkeys(_FROM_SYMBOL, " ")
_IS_PICTURES = re.compile(r"(?i)w(?:ing|eb)dings|.*dingbats|marlett|monotype sorts").match


def as_drawn(text: str, font: str) -> str:
    if font.lower() in ("symbol", "symbolmt"):
        return text.translate(_FROM_SYMBOL)
    return text.translate(_FROM_PICTURES) if _IS_PICTURES(font) else text


def symbol(code: str, font: str) -> str:
    """The character with a hexadecimal code. That of an unknown font of symbols only keeps its neighbours apart."""
    if not re.fullmatch(r"(?i)1?[\da-f]{1,4}", code):
        return " "
    drawn = as_drawn(chr(int(code, 16)), font)
    return drawn if drawn.isprintable() else " "
