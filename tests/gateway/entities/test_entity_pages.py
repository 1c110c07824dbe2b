import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible
from tests.ingest.reading.documents.builders import paper_pdf
from tests.ner.serving.papers import (
    REPORT,
    SENTENCES,
    add,
    correct,
    entity_of,
    mentions,
    new_collection,
    types_of,
)


@pytest.fixture
def collection(admin):
    return new_collection(admin)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_questions_are_answered_skipped_and_undone_by_keyboard_alone(page, admin, collection):
    report = add(admin, collection)
    page.goto(f"/documents/{report}/questions")
    sentence = page.locator(".editor-text")
    expect(page.get_by_text("1 of ")).to_be_visible()
    asked = sentence.text_content()
    press(page, "ArrowRight", "8")
    expect(sentence.locator(".label").first).to_have_text("person")
    assert_accessible(page)
    press(page, "Enter")
    expect(page.get_by_text("2 of ")).to_be_visible()
    [answer] = admin.items(f"/collections/{collection}/answers")
    first = answer["verdict"]["mentions"][0]
    assert (first["start"], first["type"]) == (0, "person")

    press(page, "s")
    expect(page.get_by_text("3 of ")).to_be_visible()
    for shown in ("2 of ", "1 of "):
        press(page, "u")
        expect(page.get_by_text(shown)).to_be_visible()
    expect(sentence).to_have_text(asked)
    assert admin.items(f"/collections/{collection}/answers") == []


def test_the_reader_lands_on_a_sentence_and_any_passage_can_be_corrected(page, admin, collection):
    report = add(admin, collection, f"A 🏺 stood by <b>the</b> door. {REPORT}")
    page.goto(f"/documents/{report}?sentence=5")
    chosen = page.locator(".sentence[aria-current]")
    expect(chosen).to_have_text(SENTENCES[4])
    expect(page.locator("mark[title=period]").first).to_have_text("Bronze Age")
    expect(page.locator("#text")).to_contain_text("<b>the</b>")

    press(
        page,
        "c",
        "ArrowRight",
        "ArrowRight",
        "4",
        "[",
        "Shift+ArrowRight",
        "Shift+ArrowLeft",
        "a",
        "Enter",
    )
    expect(chosen.locator("mark.confirmed")).to_have_text("The path")
    [answer] = admin.items(f"/collections/{collection}/answers")
    assert answer["verdict"]["partial"]
    assert answer["verdict"]["everywhere"] == [{"text": "The path", "type": "period"}]
    press(page, "u")
    expect(chosen.locator("mark.confirmed")).to_have_count(0)

    page.get_by_text("4550 ± 40 BP").click()
    expect(page.get_by_text("a radiocarbon age, not a calendar date")).to_be_visible()
    assert_accessible(page)

    page.locator("mark", has_text="Trento").click()
    page.get_by_role("button", name="Link…: Trento").click()
    page.get_by_label("Name in the gazetteers").fill("Verona")
    press(page, "Enter")
    page.locator("dialog li", has_text="Verona").first.get_by_role("button").click()
    expect(page.locator("#sheet").get_by_role("link", name="Verona")).to_be_visible()


def test_a_visitor_reads_a_published_document_but_cannot_correct_it(
    portal, page_of, admin, collection
):
    report = add(admin, collection)
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": True})
    page = page_of(portal.visitor(), viewport={"width": 375, "height": 700})
    page.goto(f"/documents/{report}")
    page.locator("mark", has_text="Fiavé").click()
    expect(page.locator("#sheet").get_by_role("link", name="Fiavé")).to_be_visible()
    expect(page.get_by_role("button", name="Correct")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_reader_shows_a_reviews_highlights_beside_the_original_page(page, admin):
    collection = admin.new_collection()
    report = add(admin, collection, paper_pdf("A lake village", REPORT), "report.pdf")
    review = admin.ok("POST", f"/collections/{collection}/reviews", {"question": "Steatite beads"})
    admin.settle(collection, "learner")
    page.goto(f"/documents/{report}?review={review['id']}")
    expect(page.locator(".salient", has_text="steatite")).to_be_visible()
    page.get_by_role("button", name="Original").click()
    expect(page.get_by_alt_text("Page 1 of the original")).not_to_have_js_property(
        "naturalWidth", 0
    )
    page.get_by_role("button", name="Similar").click()
    similar = page.locator("aside").get_by_role("list")
    expect(similar.or_(page.get_by_text("None has been found."))).to_be_visible()


def test_the_most_mentioned_unlocated_site_is_put_on_the_map(page, admin, collection):
    report = add(admin, collection)
    correct(admin, report, 3, {"Zorvath": "site"}, everywhere=[{"text": "Zorvath", "type": "site"}])
    page.goto(f"/collections/{collection}/sites")
    expect(page.get_by_role("heading", name="Where is Zorvath?")).to_be_visible()
    expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
    page.locator("#map").click()
    assert_accessible(page)
    page.get_by_role("button", name="Save point").click()
    expect(page.get_by_role("button", name="Zorvath")).to_have_count(0)
    assert entity_of(admin, report, "Zorvath")["lat"] == pytest.approx(46, abs=0.5)


def test_an_owner_sets_up_another_field_trains_and_rolls_back(page, admin):
    collection = new_collection(admin, "custom")
    document = add(admin, collection, "A heron flew over a carp.")
    page.goto(f"/collections/{collection}/entities")
    expect(page.get_by_text("Name what to look for")).to_be_visible()
    page.get_by_label("New type").fill("fish")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Remove the type fish")).to_be_visible()

    def send(label, name, content, verb):
        file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        page.get_by_label(label).set_input_files(file)
        page.get_by_role("button", name=verb).click()

    send("Gazetteer file", "words.txt", "carp\ngrayling\n", "Add gazetteer")
    expect(page.get_by_text("2 entries")).to_be_visible()
    birds = "".join(f"A O\nheron B-bird\nflew O\n{n} O\n\n" for n in range(20))
    send("Annotated file", "birds.conll", birds, "Import")
    expect(page.locator("svg.curve circle")).to_have_count(1)
    assert [mention["type"] for mention in mentions(admin, document)] == ["bird", "fish"]

    page.get_by_label("Condition of").select_option("margin_expert")
    expect(page.get_by_label("Whose model")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Roll back: version 0").click()
    expect(page.get_by_role("button", name="Use: version 1")).to_be_visible()
    assert types_of(admin, document, "heron") == []
