import pytest

from tests.ingest.samples import ris, table


def rayyan(*votes):
    listed = ", ".join(f'"reviewer {n}"=>"{vote}"' for n, vote in enumerate(votes))
    return f"RAYYAN-INCLUSION: {{{listed}}} | RAYYAN-EXCLUSION-REASONS: wrong period"


@pytest.mark.parametrize(
    ("column", "values", "labels"),
    [
        ("label", ["1", "0", ""], ["relevant", "irrelevant", None]),
        ("asreview_label", ["1.0", "0.0", "-1"], ["relevant", "irrelevant", None]),
        ("Included", ["Yes", "NO", "maybe"], ["relevant", "irrelevant", "maybe"]),
        (
            "N1",
            ["ASReview_relevant", "ASReview_irrelevant", "ASReview_not_seen"],
            ["relevant", "irrelevant", None],
        ),
        (
            "notes",
            [rayyan("Included"), rayyan("Excluded", "Excluded"), rayyan("Included", "Excluded")],
            ["relevant", "irrelevant", "maybe"],
        ),
    ],
)
def test_decisions_come_with_their_records(read, column, values, labels):
    records = read(table([["title", column], *(["Kilns", value] for value in values)]))
    assert [record.label for record in records] == labels


def test_rayyans_reason_for_exclusion_comes_too(read):
    [record] = read(ris([{"title": "Kilns", "note": rayyan("Excluded")}]))
    assert (record.label, record.exclusion_reason) == ("irrelevant", "wrong period")


def test_a_note_holds_nothing_that_a_database_would_refuse(read):
    packed = r'greyling: {"decision_note": "a\u0000b\ud800", "exclusion_reason": "\u0000old"}'
    [record] = read(ris([{"title": "Kilns", "note": packed}]))
    assert (record.note, record.exclusion_reason) == ("ab?", "old")
