"""Reports and exports, from the portal and back into it."""

from xml.etree import ElementTree

import pytest

from tests.reviews import FEW, QUESTION, Review

KEPT = [
    "title",
    "abstract",
    "authors",
    "year",
    "decision",
    "exclusion_reason",
    "decision_note",
    "Shelf",
]


@pytest.fixture(scope="module")
def review(portal):
    citation = {"authors": "Rossi, M.; Weber, K.", "year": "2001", "Shelf": "=B2"}
    review = Review.of(portal.admin, [record | citation for record in FEW])
    review.decide(review.next(), "relevant", note='-5 °C, "cold"\nsecond line')
    review.decide(review.next(), "irrelevant", exclusion_reason="Before <1200 & \x0bafter")
    review.decide(review.next(), "irrelevant")
    review.decide(review.next(), "maybe")
    return review


def test_the_export_lists_the_screened_in_order_and_then_the_rest(review):
    rows = review.rows()
    assert [row["decision"] for row in rows] == [
        "relevant",
        "irrelevant",
        "irrelevant",
        "maybe",
        "",
    ]
    assert [row["included"] for row in rows] == ["1", "0", "0", "", ""]
    assert [row["rank"] for row in rows] == list("12345")
    assert rows[0]["decided_by"] == "Admin: relevant"


@pytest.mark.parametrize("format", ["csv", "xlsx", "ris"])
def test_importing_an_export_loses_nothing(admin, review, format):
    collection = admin.new_collection()
    admin.upload(collection, {f"export.{format}": review.export(format)})
    again = admin.ok("POST", f"/collections/{collection}/reviews", {"question": QUESTION})
    before, after = (
        [[row[name] for name in KEPT] for row in rows]
        for rows in (review.rows(), Review(admin, again["id"]).rows())
    )
    assert after == before


def test_the_flow_diagram_accounts_for_every_record(admin, review):
    diagram = ElementTree.fromstring(admin.get(f"{review.path}/prisma.svg").content)
    text = " ".join(" ".join(diagram.itertext()).split())
    for line in (
        "Records identified (n = 5) records.csv (n = 5)",
        "Not yet screened (n = 1)",
        "Records screened (n = 4)",
        "Records excluded (n = 2) Before <1200 & after (n = 1) No reason recorded (n = 1)",
        "Maybe (n = 1)",
        "Records included (n = 1)",
    ):
        assert line in text


def test_the_methods_paragraph_states_the_model_the_counts_and_the_test(review):
    paragraph = review.get("report")["methods_paragraph"]
    assert "“blend” for 4 records" in paragraph
    assert "4 records were screened: 1 included, 2 excluded and 1 undecided" in paragraph
    assert "had not established a recall of at least 95% with 95% confidence" in paragraph
