"""The HTML that databases leave in titles and abstracts: `CO<inf>2</inf>`, `p &lt; 0.05`."""

import html
import re

# Only known tags go, since `<` is more often a comparison: `ages <b and >c`.
_INLINE = (
    r"i|b|u|em|strong|sub|sup|inf|sc|scp|span|a|font|(?:jats:)?(?:italic|bold)|jats:su[bp]|mml:\w+"
)
_BLOCK = r"p|div|br|li|ul|ol|h[1-6]|table|tbody|thead|tr|td|th|jats:\w+|abstracttext"
_TAG = re.compile(
    rf"""</?(?:{_INLINE}|(?P<block>{_BLOCK}))(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*+\s*/?>""",
    re.IGNORECASE,
)
# With its semicolon, or `R&D&copy` would lose its end.
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


def without_markup(text: str) -> str:
    if "<" in text:
        text = _TAG.sub(lambda tag: " " if tag["block"] else "", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
