"""Large gazetteers list places called `This`, `La` and `12`, and peoples called `Were`."""

import re

_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """
        the this that these those an and or but not no so if as at by for from in into of on to up
        with be is are was were been has have had do does did can may must will we he she it they
        our his her its all any both each few more most much other some such than then there here
        when where which who well also only over one two ten per via use
        il lo la gli le un una uno di da del della dei al alla nel nella con su tra fra che chi non
        ma se si come sono era anche piu sua suo
        der die das den dem des ein eine einer und oder aber im am an auf aus bei mit nach von vor
        zu zum zur ist sind war hat sie er es wir auch als wie nur sehr hier
        les une du au aux et ou mais en dans sur sous par pour avec sans est sont ont ce ces cette
        son ses nous elle ils que qui ne pas plus
        de het een van voor met op aan bij uit om te naar door zijn dat dit ook niet maar wel
        """,
    )
)
_NEARBY = 20_000  # characters
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?:]\s|\n)$")


def is_unusable(key: str) -> bool:
    """Whether a folded name would match far more often than it is meant."""
    return len(key) < 2 or key in _FUNCTION_WORDS or key.replace(" ", "").isdigit()


def is_capitalised_by_chance(text: str, start: int, end: int) -> bool:
    """The word opens a sentence, and the text also has it in lower case."""
    word = text[start:end]
    if not word.istitle() or not _OPENS_A_SENTENCE.search(text, max(0, start - 2), start):
        return False
    return f" {word.lower()} " in text[max(0, start - _NEARBY) : end + _NEARBY]
