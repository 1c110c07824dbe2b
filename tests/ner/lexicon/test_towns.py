import os
import subprocess
import sys

from greyling.ner.lexicon.towns import town_numbered, towns_named


def test_towns_are_found_by_any_name_and_by_number():
    [trento, *_] = towns_named("TRIENT")
    assert trento.name == "Trento"
    assert town_numbered(str(trento.number)) == trento
    assert town_numbered("none") is None


def test_towns_are_the_same_where_no_cache_can_be_kept():
    script = "from greyling.ner.lexicon.towns import towns_named; print(towns_named('Paris'))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"XDG_CACHE_HOME": os.devnull}, text=True
    )
    assert printed.strip() == str(towns_named("Paris"))
