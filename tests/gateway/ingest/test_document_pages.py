from playwright.sync_api import expect

from tests.browser import assert_accessible
from tests.ingest.samples import WORKS, pdf, ris

FALCO, FENWICK, VESSEN = WORKS
MARKUP = "<img src=x onerror=alert(1)> & kilns"

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.querySelector("#drop").dispatchEvent(drop);
}"""


def row(page, text):
    return page.locator("li.document", has_text=text)


def test_files_and_folders_are_dropped_in_and_become_ready_or_fail(admin, page, tmp_path):
    (tmp_path / "barrow_files").mkdir()
    (tmp_path / "barrow_files" / "logo.txt").write_text("A logo.")
    (tmp_path / "barrow.html").write_text("<html><h1>The barrow</h1><p>It was opened in May.</p>")
    (tmp_path / "blank.pdf").touch()
    page.goto(f"/collections/{admin.new_collection()}")
    expect(page.get_by_text("No documents yet")).to_be_visible()

    page.evaluate(DROP, ["export.ris", ris([{"title": MARKUP}, VESSEN])])
    page.locator("#folder").set_input_files(tmp_path)
    expect(page.locator("#counts")).to_have_text("3 documents · 1 failed")
    expect(row(page, MARKUP)).to_contain_text("Ready")
    expect(row(page, "blank.pdf")).to_contain_text("The file is empty.")
    assert_accessible(page)

    page.get_by_label("Show", exact=True).select_option("failed")
    expect(page.locator("li.document")).to_have_count(1)
    page.get_by_role("checkbox").check()
    page.locator("#selection").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#counts")).to_have_text("3 documents")


def test_the_uploader_corrects_and_confirms_the_details(admin, page):
    collection = admin.new_collection()
    admin.upload(collection, {"paper.pdf": pdf(FENWICK)})
    page.goto(f"/collections/{collection}")
    page.get_by_role("button", name="Check details").click()
    expect(page.get_by_label("DOI")).to_have_value(FENWICK["doi"])
    assert_accessible(page)
    page.get_by_role("dialog").get_by_label("Title").fill("Pollen from the moor")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("link", name="Pollen from the moor").click()
    expect(page.get_by_role("region", name="Details")).to_contain_text("Confirmed")
    expect(page.get_by_role("region", name="Details")).to_contain_text("paper.pdf")

    page.get_by_role("button", name="Original").click()
    page.get_by_role("button", name="Next page").click()
    expect(page.get_by_alt_text("Page 2 of the original")).to_have_js_property("naturalWidth", 1200)


def test_the_import_report_names_what_could_not_be_read(admin, page):
    collection = admin.new_collection()
    admin.upload(collection, {"export.ris": ris([FALCO, FALCO, VESSEN]) + "TY  - JOUR\n"})
    page.goto(f"/collections/{collection}/imports")
    expect(page.locator(".tally dd")).to_have_text(["4", "2", "1", "1"])
    page.get_by_text("1 failure").click()
    expect(page.get_by_text("The record breaks off")).to_be_visible()
    assert_accessible(page)


def test_duplicates_are_joined_and_split_by_hand(admin, page):
    collection = admin.new_collection()
    admin.upload(collection, {"export.ris": ris()})
    page.goto(f"/collections/{collection}")
    for work in (FALCO, VESSEN):
        page.get_by_label(f"Select {work['title']}").check()
    page.get_by_role("button", name="Join as duplicates").click()
    row(page, VESSEN["title"]).get_by_role("link", name="Duplicate").click()
    expect(page.locator(".group .document-title")).to_have_text([FALCO["title"], VESSEN["title"]])
    assert_accessible(page)
    row(page, VESSEN["title"]).get_by_role("button", name="Not a duplicate").click()
    expect(page.get_by_text("No duplicates")).to_be_visible()


def test_an_owner_renames_and_deletes_the_collection(admin, page):
    collection = admin.new_collection()
    page.goto(f"/collections/{collection}")
    page.get_by_role("link", name="Manage").click()
    expect(page.get_by_label("Nothing")).to_be_checked()
    page.get_by_label("Name").fill("Fen survey")
    page.get_by_role("button", name="Save").click()
    expect(page).to_have_title("Manage · Fen survey · Greyling")
    page.get_by_role("button", name="Delete the collection").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    page.wait_for_url("/")
    assert admin.get(f"/collections/{collection}").status_code == 404
