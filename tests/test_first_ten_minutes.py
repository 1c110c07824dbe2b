"""A newcomer's whole path, in Chromium, from the link that `greyling serve` prints."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from greyling.cli import demo
from tests.ingest.reading.documents.builders import paper_docx, paper_pdf
from tests.portal import Portal, eventually

SAMPLE = Path(demo.__file__).with_name("data")
TITLE = "The pile field of Ledro"
PARAGRAPHS = [p for p in (SAMPLE / "ledro-pile-field.md").read_text().split("\n\n") if p[0] != "#"]


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    portal = Portal(tmp_path_factory.mktemp("portal"), GREYLING_RETRAIN_AFTER_ANSWERS="3")
    yield portal
    portal.stop()


def add_files(page):
    page.get_by_label("Name").fill("Lake villages")
    page.get_by_role("button", name="Create collection").click()
    page.wait_for_url("**/collections/*")
    files = {
        "ledro.pdf": paper_pdf(TITLE, *PARAGRAPHS),
        "slag.docx": paper_docx(
            "A slag heap at the Mitterberg", "Copper was smelted here in 1300 BC."
        ),
        "survey.html": (SAMPLE / "lake-constance-survey.html").read_bytes(),
        "export.ris": (SAMPLE / "database-export.ris").read_bytes(),
        "empty.pdf": b"",
    }
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(
        [{"name": n, "mimeType": "application/octet-stream", "buffer": b} for n, b in files.items()]
    )
    expect(page.locator("#counts")).to_contain_text("31 documents · 1 failed")
    expect(page.locator("li, tr").filter(has_text="empty.pdf").first).to_contain_text("is empty")


def screen(page):
    page.get_by_role("link", name="Reviews").click()
    page.get_by_label("Question").fill("How were the houses of lake villages built?")
    page.get_by_role("button", name="Start screening").click()
    decisions = {}
    for _ in range(10):
        expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
        title = page.locator("#document h2").inner_text()
        decisions[title] = bool(
            re.search("pile|lake|stilt|shore", page.locator("#document").inner_text())
        )
        page.keyboard.press("r" if decisions[title] else "i")
        expect(page.locator("#document h2")).not_to_have_text(title)
    assert sum(decisions.values()) >= 8  # of the 13 among the 31
    return page.url, decisions


def answer_questions(page, admin, collection):
    page.get_by_role("link", name="Documents").click()
    page.get_by_role("link", name=TITLE, exact=True).click()
    for kind, text in [("site", "Ledro"), ("culture", "Polada"), ("period", "Bronze Age")]:
        expect(page.locator(f"mark[title={kind}]", has_text=text).first).to_be_visible()
    page.locator("main a[href$='/questions']").click()
    for number in (1, 2, 3):
        expect(page.get_by_text(f"{number} of ")).to_be_visible()
        page.keyboard.press("Enter")
    eventually(
        lambda: any(
            model["trained_on"] for model in admin.items(f"/collections/{collection}/models")
        )
    )


def search(page, words):
    page.get_by_role("link", name="Search", exact=True).click()
    expect(page.locator("#total")).to_have_text("31 documents")
    page.get_by_role("combobox", name="Search").fill(words)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("q="))
    page.locator(".hits li", has=page.locator("mark")).get_by_role("link", name=TITLE).first.click()
    return page.locator(".sentence[aria-current]")


def test_upload_screen_answer_search_and_export(portal, page_of):
    page = page_of(portal.visitor())
    page.goto(portal.new_link())
    add_files(page)
    collection = page.url.rpartition("/")[2]
    review, decisions = screen(page)
    answer_questions(page, portal.admin, collection)
    portal.admin.settle(collection, "ner", "search")
    expect(search(page, "crucible")).to_contain_text("Two crucibles show")
    expect(search(page, "Gardasee")).to_contain_text("Lake Garda")

    page.goto(f"{review}/report")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        exported = {
            row["title"]: row["decision"] == "relevant"
            for row in csv.DictReader(file)
            if row["decision"]
        }
    assert exported == decisions
