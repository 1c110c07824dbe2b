"""The review pages, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import assert_accessible
from tests.reviews import FEW, IRRELEVANT, RELEVANT, Review, as_csv


def title_on(page):
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
    return page.locator("#document h2").inner_text()


def press(page, key):
    """Decides by a key, and returns the title of the document that it was pressed on."""
    title = title_on(page)
    page.keyboard.press(key)
    return title


def test_a_review_is_set_up_and_screened_by_keyboard_alone(admin, page):
    collection = admin.new_collection()
    admin.upload(collection, {"records.csv": as_csv(FEW)})
    page.goto(f"/collections/{collection}/reviews")
    page.get_by_label("Question").fill("Which diet do the cooking pots show?")
    page.get_by_text("Criteria, key papers and method").click()
    page.get_by_label("Include if").fill("It reports <b>food</b> remains")
    page.get_by_label("Words that speak for").fill("cook*, BÁRLEY")
    page.get_by_label("Words that speak against").fill("season\n(pot")
    page.get_by_label("Exclusion reasons").fill("No food\nWrong period")
    assert_accessible(page)
    page.get_by_role("button", name="Start screening").click()

    expect(page.locator("#criteria")).to_contain_text("It reports <b>food</b> remains")
    expect(page.locator(".prose mark")).to_contain_text("Cooking pots show")
    expect(page.locator(".prose .word.for")).to_have_text(["Cooking", "barley"])
    expect(page.locator(".prose .word.against")).to_have_text("season")
    for key in "sxn":
        page.keyboard.press(key)
    page.keyboard.type("Rich in remains")
    assert_accessible(page)
    page.keyboard.press("Escape")
    first = press(page, "m")
    assert press(page, "u") != first

    assert title_on(page) == first
    expect(page.locator("#note")).to_have_value("Rich in remains")
    expect(page.locator(".reason")).to_have_count(1)
    for key in "rr2im":
        press(page, key)
    expect(page.get_by_text("Nothing left to screen")).to_be_visible()
    expect(page.get_by_role("img", name="2 relevant found in 5 screened")).to_be_visible()
    expect(page.locator(".stopping")).to_contain_text("This leaves out 1 marked maybe")

    page.get_by_role("link", name="History").click()
    expect(page.locator("#history")).to_contain_text("irrelevant (Wrong period)")
    page.get_by_label("Search the history").fill("rich")
    expect(page.locator("#history li")).to_have_count(1)
    assert_accessible(page)
    page.reload()
    expect(page.locator("#history q")).to_have_count(1)
    page.get_by_role("link", name=first).click()
    expect(page.locator(".standing")).to_contain_text("Admin: relevant")
    press(page, "i")
    expect(page.locator(".legend")).to_contain_text("1 relevant")


def test_a_long_document_has_a_digest_that_leads_to_its_last_page(admin, page_of):
    filler = [f"Trench {number} 𓂀 was dug and backfilled." for number in range(400)]
    telling = "The people of the lake villages used to eat pike."
    review = Review.of(admin, [])
    admin.upload(review.collection, {"report.txt": "\n\n".join(["Site report", *filler, telling])})
    review.settle()
    page = page_of(admin, viewport={"width": 390, "height": 760}, color_scheme="dark")
    page.goto(review.path)
    in_place = page.locator(".prose mark").last
    expect(in_place).to_have_text(telling)
    expect(in_place).not_to_be_in_viewport()
    page.locator(".digest").get_by_role("button", name=telling).click()
    expect(in_place).to_be_in_viewport()
    expect(page.get_by_role("button", name="Maybe")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.press("h")
    expect(page.locator(".digest")).to_be_hidden()


def test_a_note_survives_a_decision_that_did_not_get_through(admin, page):
    review = Review.of(admin)
    page.goto(review.path)
    title = press(page, "n")
    page.keyboard.type("Worth keeping")
    page.route("**/decisions", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Maybe").click()
    expect(page.locator("#toasts")).to_contain_text("does not answer")
    assert title_on(page) == title
    page.faults.remove("Failed to load resource: net::ERR_FAILED")
    page.get_by_role("button", name="Maybe").click()
    expect(page.locator("#last")).to_contain_text(title)
    assert review.rows()[0]["decision_note"] == "Worth keeping"


def test_a_blind_pair_resolves_a_conflict_and_takes_the_report_away(portal, admin, page_of):
    review = Review.of(admin, [RELEVANT[0], IRRELEVANT[0]], blind=True)
    for document in review.documents():
        review.decide(document, note="For my eyes")
    page = page_of(portal.member(review.collection, name="Second"))
    page.goto(review.path)
    expect(page.locator("#second")).to_contain_text("2 documents")
    expect(page.locator("main")).not_to_contain_text("For my eyes")
    for key in "rr":
        press(page, key)
    page.get_by_role("link", name=re.compile(r"Conflicts\s*1")).click()
    expect(page.locator(".standing")).to_contain_text("For my eyes")
    assert_accessible(page)
    press(page, "i")
    expect(page.get_by_text("No conflicts")).to_be_visible()

    page.get_by_role("link", name="Report").click()
    expect(page.locator(".agreement")).to_have_text("κ = 0.00 Admin and Second agreed on 1 of 2.")
    expect(page.locator("#methods")).to_contain_text("1 included and 1 excluded")
    expect(page.locator(".prisma")).to_have_js_property("naturalWidth", 750)
    assert_accessible(page)
    page.locator("#exported").select_option("irrelevant")
    with page.expect_download() as download:
        page.get_by_role("link", name="RIS", exact=True).click()
    assert download.value.suggested_filename.endswith("lake-villages-eat.ris")
    assert download.value.path().read_text().count("TY  - ") == 1


def test_a_key_paper_is_marked_the_terms_are_changed_and_the_review_is_deleted(admin, page):
    review = Review.of(admin)
    page.goto(review.path)
    page.get_by_role("link", name="Mark a paper that you know").click()
    page.get_by_label("Search the history").fill("bronze")
    expect(page.locator("#history li")).to_have_count(1)
    page.get_by_role("button", name="Mark relevant").click()
    expect(page.locator("#history .badge")).to_have_text("relevant")

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Method").select_option("tfidf-certainty")
    page.get_by_label("Recall target").fill("80.1")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toasts")).to_have_text("Saved")
    saved = admin.ok("GET", review.path)
    assert (saved["method"], saved["recall_target"]) == ("tfidf-certainty", 0.801)

    page.get_by_role("button", name="Delete the review").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("heading", name="Start a review")).to_be_visible()
    assert not admin.items(f"/collections/{review.collection}/reviews")
