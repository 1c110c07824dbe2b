import sqlite3
from contextlib import closing, contextmanager

from tests.ner.serving.papers import add, mentions, when_ready

LINES = [f"Pit {number} is at Fiavé." for number in range(410)]


@contextmanager
def no_sweeps(portal, collection):
    """As if reading a whole report took for ever."""
    with closing(sqlite3.connect(portal.data / "greyling.sqlite", timeout=30)) as database:
        database.execute(
            f"""CREATE TRIGGER no_sweeps BEFORE INSERT ON jobs
            WHEN new.kind = 'Sweep' AND new.collection_id = '{collection}'
            BEGIN SELECT raise(IGNORE); END"""
        )
        try:
            yield
        finally:
            database.execute("DROP TRIGGER no_sweeps")


def test_a_long_report_has_questions_and_known_names_before_the_model_has_read_it(portal, admin):
    collection = admin.new_collection(entities="archaeology")
    with no_sweeps(portal, collection):
        report = add(admin, collection, " ".join(LINES))
        questions = when_ready(admin, f"/documents/{report}/questions")["items"]
        skimmed = admin.ok("GET", f"/documents/{report}/mentions")
        assert questions
        assert all(LINES[question["sentence"]] == question["text"] for question in questions)
        marked = {"mentions": [{"start": 0, "end": 3, "type": "site"}]}
        admin.ok("POST", f"/questions/{questions[0]['id']}/answers", marked)

    named = [mention for mention in skimmed["items"] if mention["text"] == "Fiavé"]
    by_the_model = [mention for mention in named if mention["confidence"] is not None]
    assert (skimmed["state"], len(named)) == ("pending", len(LINES))
    assert 100 < len(by_the_model) <= 160

    add(admin, collection, "Another upload starts a sweep.", "note.txt")
    assert len(mentions(admin, report, "Fiavé")) == len(LINES) - 1
    assert [mention["confirmed"] for mention in mentions(admin, report, "Pit")] == [True]
