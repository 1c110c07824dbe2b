from greyling.learner.screening.ledger import Entry, Standing
from greyling.learner.screening.progress import Circumstances, counts_of, curve_of, stopping_of
from greyling.learner.screening.view import Screened
from greyling_proto.v1.learner_pb2 import Review

DECISIONS = {"+": "relevant", "-": "irrelevant", "?": "maybe"}
DRIED_UP = "+" * 40 + "-" * 400


def screened(marks, ranked_up_to=1):
    entries = [
        Entry(at, str(at), "owner", DECISIONS[mark], ranked_up_to=ranked_up_to)
        for at, mark in enumerate(marks)
    ]
    return [Screened(e.document_id, Standing(e.decision, [e]), e) for e in entries]


def stopping(marks, target=0.95, ranked_up_to=1, **circumstances):
    usual = {"unscreened": 200, "newest_arrival": 1, "by_certainty": True}
    now = Circumstances(
        **usual | {"processing": 0, "failed": 0, "nearly_textless": 0} | circumstances
    )
    read = screened(marks, ranked_up_to)
    review = Review(recall_target=target, confidence=0.95)
    return stopping_of(review, read, counts_of(read, len(read) + now.unscreened), now)


def test_a_long_dry_stretch_meets_the_target():
    result = stopping(DRIED_UP)
    assert result.met
    assert result.statement == "At least 95% of the relevant documents found, with 95% confidence."


def test_a_higher_target_needs_more_reading():
    assert stopping(DRIED_UP, target=0.99).statement.startswith("Keep screening")


def test_it_is_withheld_while_documents_are_processed_or_the_order_is_not_by_certainty():
    for result in (stopping(DRIED_UP, processing=1), stopping(DRIED_UP, by_certainty=False)):
        assert not result.met
        assert not result.HasField("confidence")
        assert result.statement.startswith("No statement")


def test_reading_says_nothing_of_documents_that_arrived_after_it():
    assert not stopping(DRIED_UP, newest_arrival=2).met


def test_documents_that_a_person_picked_are_no_evidence():
    assert not stopping(DRIED_UP, ranked_up_to=0).met


def test_it_names_what_it_does_not_cover():
    assert stopping(DRIED_UP + "??", failed=1, nearly_textless=3).caveat == (
        "This leaves out 1 document that could not be read and 2 marked maybe."
        " 3 unscreened documents have too little text to be ranked well."
    )


def test_the_curve_steps_up_at_each_relevant_document():
    points = [(point.screened, point.relevant) for point in curve_of(screened("+-?+--"))]
    assert points == [(0, 0), (1, 1), (4, 2), (6, 2)]


def test_a_long_curve_is_thinned_and_keeps_its_end():
    points = curve_of(screened("+-" * 2000))
    assert len(points) < 310
    assert (points[-1].screened, points[-1].relevant) == (4000, 2000)
