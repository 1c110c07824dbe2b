"""The Symbol font, whose `m` is a μ. Read as typed, it would turn 5 μm into 5 mm."""

FONT = "Symbol"

# Adobe's encoding, from each of these positions on. The parts of tall brackets are left out.
_RUNS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑",
    0xF1: "⟩∫",
}
# Word stores a position either as it is, or in the private range from U+F000.
_CHARACTERS = {
    base + position: character
    for start, run in _RUNS.items()
    for position, character in enumerate(run, start)
    for base in (0, 0xF000)
}


def as_shown(text: str, font: str) -> str:
    return text.translate(_CHARACTERS) if font == FONT else text


def inserted(code: int, font: str) -> str:
    """What Insert Symbol put in. Its other fonts hold ornaments."""
    return _CHARACTERS.get(code, " ") if font == FONT else " "
