import pytest

from greyling.common.errors import TooLarge
from greyling.search.query import AllOf, AnyOf, Not, Term, parse, sought_terms


def spelt(query):
    match query:
        case Term(words, stemmed, prefix):
            return words[0] if stemmed else f"<{' '.join(words)}{'*' * prefix}>"
        case Not(part):
            return f"-{spelt(part)}"
        case AllOf(parts):
            return f"({' & '.join(map(spelt, parts))})"
        case AnyOf(parts):
            return f"[{' | '.join(map(spelt, parts))}]"


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("", "()"),
        ("Axe sword", "(axe & sword)"),
        ("axe AND sword OR pin", "[(axe & sword) | pin]"),
        ("axe (sword OR pin)", "(axe & [sword | pin])"),
        ("axe NOT sword OR NOT pin", "[(axe & -sword) | -pin]"),
        ("axe AND NOT (sword pin)", "(axe & -(sword & pin))"),
        ("NOT NOT axe", "axe"),
        ('"pile dwelling" “lake” „See“', "(<pile dwelling> & <lake> & <see>)"),
        ('excav* "pile dwell*" "pile dwell"*', "(<excav*> & <pile dwell*> & <pile dwell*>)"),
        ("pile-dwelling 青銅器", "(<pile dwelling> & <青 銅 器>)"),
        ('"axe OR sword"', "<axe or sword>"),
        ("axe or sword", "(axe & or & sword)"),
    ],
)
def test_syntax(typed, meaning):
    assert spelt(parse(typed)) == meaning


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("AND", "and"),
        ("OR axe NOT", "(or & axe & not)"),
        ("axe AND OR pin", "(axe & or & pin)"),
        ('axe "sword', "(axe & sword)"),
        (") axe (( sword OR pin )", "(axe & [sword | pin])"),
        ('axe () ""', "axe"),
        ("title:axe -pin ^x NEAR/2", "(<title axe> & pin & x & <near 2>)"),
        ("a* *axe", "(a & axe)"),
        ("* ? ; --", "[]"),
    ],
)
def test_stray_syntax_is_text(typed, meaning):
    assert spelt(parse(typed)) == meaning


def test_any_run_of_adjacent_words_may_be_a_name():
    late, bronze, age, axe = sought_terms(parse("late Bronze Age AND axe"))
    assert set(age.names) == {"age", "bronze age", "late bronze age"}
    assert "bronze age" in bronze.names
    assert "bronze age" not in late.names
    assert axe.names == ("axe",)


@pytest.mark.parametrize("typed", ["x" * 4001, "a " * 301, "(" * 21 + "a" + ")" * 21])
def test_a_query_past_a_limit_is_refused_with_the_limit(typed):
    with pytest.raises(TooLarge, match="at most"):
        parse(typed)
