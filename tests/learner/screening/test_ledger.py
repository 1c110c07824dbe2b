from hypothesis import given
from hypothesis import strategies as st

from greyling.learner.screening.ledger import TEAM, Entry, Ledger
from greyling.learner.screening.view import View


class Book(Ledger):
    """A ledger that is easy to write in."""

    def __init__(self, blind=False):
        self.groups = {}
        super().__init__(blind, lambda document: self.groups.get(document, document))

    def decide(self, user, decision, document="d", **more):
        self.add(Entry(self.last_id + 1, document, user, decision, **more))

    def undo(self, user):
        if latest := self.latest_by(user):
            self.add(Entry(self.last_id + 1, latest.document_id, user, undoes=latest.id))

    def move(self, document, group):
        self.groups[document] = group
        self.regroup([document])

    def seen_by(self, user, document="d"):
        standing = self.standing(document, user)
        return standing and standing.decision


def test_the_latest_decision_stands_and_undo_uncovers_the_one_before():
    book = Book()
    book.decide("owner", "relevant")
    book.decide("reviewer", "irrelevant")
    book.decide("reviewer", "maybe")
    seen = []
    for user in ("reviewer", "reviewer", "owner"):
        seen.append(book.seen_by(TEAM))
        book.undo(user)
    assert [*seen, book.seen_by(TEAM)] == ["maybe", "irrelevant", "relevant", None]
    assert len(book.entries) == 6


def test_a_persons_decision_outweighs_a_files_even_a_later_one():
    book = Book()
    book.decide("owner", "relevant")
    book.decide("", "irrelevant", origin="imported")
    assert book.seen_by(TEAM) == "relevant"


def test_a_blind_pair_that_disagrees_is_in_conflict_until_it_is_resolved():
    book = Book(blind=True)
    book.decide("one", "relevant")
    book.decide("other", "irrelevant", exclusion_reason="Too late")
    assert book.seen_by("one") == book.seen_by(TEAM) == "conflict"
    assert not book.standing("d", TEAM).exclusion_reason
    book.decide("owner", "irrelevant", origin="resolved")
    assert book.seen_by("one") == "irrelevant"
    assert book.standing("d", TEAM).exclusion_reason == "Too late"


def test_a_change_of_mind_after_seeing_the_other_does_not_raise_agreement():
    book = Book(blind=True)
    book.decide("one", "maybe")
    book.decide("one", "relevant")
    book.decide("other", "irrelevant")
    book.undo("other")
    book.decide("other", "relevant")
    [pair] = book.blind_pairs()
    assert [entry.decision for entry in pair] == ["relevant", "irrelevant"]
    assert book.seen_by(TEAM) == "relevant"


def test_joining_duplicates_does_not_pair_blind_votes():
    book = Book(blind=True)
    book.decide("one", "relevant", "copy")
    book.decide("other", "irrelevant", "kept")
    book.move("copy", "kept")
    assert [book.seen_by(user, "kept") for user in ("one", "other")] == ["relevant", None]
    book.decide("other", "relevant", book.copy_voted_on("kept"))
    assert book.seen_by(TEAM, "kept") == "relevant"


def test_a_decision_follows_its_document_into_a_group_and_out_again():
    book = Book()
    book.decide("owner", "relevant", "copy")
    book.move("copy", "kept")
    assert (book.seen_by(TEAM, "kept"), book.seen_by(TEAM, "copy")) == ("relevant", None)
    book.move("copy", "copy")
    assert (book.seen_by(TEAM, "kept"), book.seen_by(TEAM, "copy")) == (None, "relevant")


def test_undo_passes_over_a_deleted_document():
    book = Book()
    book.decide("owner", "relevant", "kept")
    book.decide("owner", "relevant", "gone")
    book.move("gone", None)
    assert book.latest_by("owner").document_id == "kept"


USERS = ["one", "other", "third"]
users, documents = st.sampled_from(USERS), st.sampled_from("abc")
steps = st.lists(
    st.tuples(st.just("decide"), users, st.sampled_from(["relevant", "maybe"]), documents)
    | st.tuples(st.just("undo"), users)
    | st.tuples(st.just("move"), st.just("a"), st.sampled_from(["a", "b", None])),
    max_size=25,
)


@given(steps)
def test_nobody_sees_a_blind_decision_of_anothers_until_there_are_two(steps):
    book = Book(blind=True)
    for name, *arguments in steps:
        getattr(book, name)(*arguments)
        for user in (TEAM, *USERS):
            for standing in filter(None, (book.standing(document, user) for document in "abc")):
                authors = {entry.user_id for entry in standing.entries}
                assert authors == {user} or len(authors) > 1


@given(st.booleans(), steps)
def test_a_view_that_followed_each_step_equals_one_made_afterwards(blind, steps):
    book = Book(blind)
    followed = View(book, "one")
    for name, *arguments in steps:
        getattr(book, name)(*arguments)
        followed.follow()
    fresh = View(book, "one")
    fresh.follow()
    assert followed.screened == fresh.screened
    assert (followed.set_aside, followed.half_screened) == (fresh.set_aside, fresh.half_screened)
