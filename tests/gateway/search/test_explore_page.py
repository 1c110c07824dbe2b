"""The explore page and an entity's page, in Chromium."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import assert_accessible, expect_refusal
from tests.portal import Portal
from tests.search.finds import publish, stocked

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "color_scheme": "dark"}


@pytest.fixture(scope="module")
def collection(portal):
    collection, _ = stocked(portal.admin, entities="archaeology")
    publish(portal.admin, collection)
    return collection


def expect_hits(page, *titles):
    expect(page.locator(".hits h3")).to_have_text(list(titles))


def drag(page, element, start, end):
    """From one point to another, each given as shares of the element's width and height."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)]
    page.mouse.move(*points[0])
    page.mouse.down()
    page.mouse.move(*points[1], steps=3)
    page.mouse.up()


def test_a_word_leads_to_its_sentence_in_the_reader(portal, page_of, collection):
    page = page_of(portal.member(collection))  # an admin's similar documents come from everywhere
    page.goto(f"/collections/{collection}/search")
    expect(page.locator("#total")).to_have_text("4 documents")
    expect(page.get_by_role("link", name="=Posts")).to_be_visible()
    expect(page.locator(".place").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("combobox", name="Search").fill("curing")
    page.keyboard.press("Enter")
    expect(page.locator(".snippet mark")).to_have_text(["cured"])
    page.get_by_role("link", name="Salt and pork").click()
    expect(page).to_have_url(re.compile(r"/documents/.*\?sentence=2"))
    page.get_by_role("button", name="Similar").click()
    expect(page.get_by_role("link", name="=Posts").first).to_be_visible()


def test_map_timeline_and_facets_combine_and_the_url_holds_them(page, collection):
    page.goto(f"/collections/{collection}/search")
    expect(page.get_by_role("button", name=re.compile("Stonehenge, 1 document"))).to_be_visible()
    page.get_by_role("button", name="Draw an area").click()
    drag(page, page.locator(".map"), (0.5, 0.02), (0.99, 0.98))
    expect_hits(page, "Le palafitte del lago", "Salt and pork", "Bladelets in a cave")
    drag(page, page.locator(".bars"), (0.55, 0.5), (0.75, 0.5))
    expect_hits(page, "Le palafitte del lago", "Salt and pork")
    page.get_by_role("checkbox", name="Italian").check()
    expect_hits(page, "Le palafitte del lago")

    page.reload()
    expect_hits(page, "Le palafitte del lago")
    expect(page.locator(".chip")).to_have_count(3)
    expect(page.locator(".area")).to_be_attached()
    page.go_back()
    expect_hits(page, "Le palafitte del lago", "Salt and pork")
    page.get_by_role("button", name="Clear all").click()
    expect(page.locator("#total")).to_have_text("4 documents")


def test_the_keyboard_alone_will_do(page, collection):
    page.goto(f"/collections/{collection}/search")
    page.get_by_role("combobox", name="Search").press_sequentially("pig bronzez")
    expect(page.get_by_role("option", name="Bronze Age")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_hits(page, "Salt and pork")
    expect(page.get_by_role("combobox", name="Search")).to_have_value("pig")

    page.get_by_role("checkbox", name="Bronze Age").press("Space")
    expect(page.locator("#total")).to_have_text("2 documents")
    expect(page.get_by_role("checkbox", name="Bronze Age")).to_be_focused()
    page.get_by_role("button", name="Stonehenge, 1 document").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove the filter Stonehenge")).to_be_visible()

    page.goto(f"/collections/{collection}/search")
    page.get_by_label("to", exact=True).fill("long ago")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a year")
    page.get_by_label("to", exact=True).fill("25,000 BP")
    page.keyboard.press("Enter")
    expect_hits(page, "Bladelets in a cave")
    assert page.url.endswith("to_year=-23051")


def test_a_visitor_explores_a_published_collection_on_a_phone(portal, page_of, collection):
    page = page_of(portal.visitor(), **PHONE)
    page.goto(f"/collections/{collection}/search?q=Bronze+Age")
    expect(page.locator("#total")).to_have_text("2 documents")
    for panel in ("Timeline", "Map", "Filters"):
        page.locator("summary", has_text=panel).tap()
    expect(page.locator(".town").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert_accessible(page)

    page.get_by_role("link", name="About Hallstatt").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Hallstatt")
    expect(page.locator(".snippet mark")).to_have_text(["Hallstatt"])
    expect(page.get_by_role("button", name="Hallstatt, 1 document")).to_be_attached()
    assert_accessible(page)
    page.locator(".found-with").get_by_role("link", name="Bronze Age").tap()
    expect(page.locator(".entity > header")).to_contain_text(re.compile("BC.*Bronzezeit"))
    expect(page.locator(".hits h3")).to_have_count(2)


def test_nearby_places_are_one_marker_that_opens(page, collection):
    page.goto(f"/collections/{collection}/search")
    page.get_by_role("button", name=re.compile("(Fiav|Fumane).* more place")).click()
    expect(page.get_by_role("button", name=re.compile("Fumane, 1 document"))).to_be_visible()
    page.get_by_role("button", name="Search this view").click()
    expect(page.locator(".chip")).to_contain_text("Area on the map")
    expect(page.get_by_role("link", name="Bladelets")).to_be_visible()
    expect(page.get_by_role("link", name="=Posts")).to_have_count(0)


def test_a_collection_without_entities_has_pages_and_exports_but_no_map_or_timeline(admin, page):
    records = [(f"Urn {n}", "Huber, A.", 1950 + n, f"Urn number {n}.") for n in range(45)]
    collection, _ = stocked(admin, records)
    page.goto(f"/collections/{collection}/search?order=oldest")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".hits h3").first).to_have_text("Urn 20")
    page.get_by_role("spinbutton").fill("3")
    page.keyboard.press("Enter")
    expect_hits(page, *(f"Urn {n}" for n in range(40, 45)))
    expect(page.locator("#when:visible, #where:visible")).to_have_count(0)
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Documents as RIS").click()
    assert download.value.path().read_text().count("TY  -") == 45

    page.goto("/search?q=zzzz")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    page.goto("/search?bbox=nowhere")
    expect(page.get_by_role("alert")).to_contain_text("is no area")
    expect_refusal(page, 422)
    page.get_by_role("button", name="Remove the filter Area").click()
    expect(page.locator(".hits")).to_be_visible()


def test_an_operators_tile_server_replaces_the_built_in_map(page_of, tmp_path):
    tiles = "http://127.0.0.1:9/tiles"  # answered inside the browser, below
    settings = {
        "GREYLING_TILE_URL": tiles + "/{z}/{x}/{y}.png",
        "GREYLING_TILE_ATTRIBUTION": "Survey",
    }
    portal = Portal(tmp_path, **settings)
    try:
        page = page_of(portal.admin)
        page.route(f"{tiles}/**", lambda route: route.fulfill(body=_blank_png()))
        page.goto("/search")
        expect(page.get_by_role("heading", name="Nothing to search yet")).to_be_visible()
        page.evaluate("""async () => {
            const { createMap } = await import("/static/js/search/basemap.js");
            const element = Object.assign(document.createElement("div"), { className: "map" });
            createMap(document.body.appendChild(element)).fitWorld();
        }""")
        expect(page.locator(".leaflet-tile-loaded").first).to_have_attribute(
            "src", re.compile(tiles)
        )
        expect(page.locator(".leaflet-control-attribution")).to_have_text("Survey")
    finally:
        portal.stop()


def _blank_png():
    Image.new("L", (256, 256)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
