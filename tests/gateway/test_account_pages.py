from playwright.sync_api import expect

from tests.browser import assert_accessible, expect_refusal
from tests.portal import PASSWORD


def test_an_owner_invites_a_colleague_and_publishes(portal, admin, page, page_of):
    collection = admin.new_collection("<i>Lakes</i>")
    page.goto(f"/collections/{collection}/people")
    page.get_by_role("button", name="Create invitation link").click()
    link = page.get_by_label("Send this link").input_value()
    expect(page.get_by_text("opens only on the computer that runs Greyling")).to_be_visible()

    guest = page_of(portal.visitor(), viewport={"width": 375, "height": 700}, color_scheme="dark")
    guest.goto(link)
    expect(guest.get_by_text("invites you to <i>Lakes</i> as contributor")).to_be_visible()
    assert_accessible(guest)
    guest.get_by_label("Your name").fill("Colleague")
    guest.get_by_label("Username").fill("colleague")
    guest.get_by_label("Password").fill(PASSWORD)
    guest.keyboard.press("Enter")
    expect(guest).to_have_url(f"{portal.url}/collections/{collection}")

    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    assert page.locator("#members").get_by_text("Colleague").bounding_box()["height"] < 40
    page.get_by_label("Colleague is an expert").check()
    expect(page.get_by_text("Saved")).to_be_visible()
    page.get_by_label("Anyone can search").check()
    expect(page.get_by_text("The collection is published")).to_be_visible()
    assert_accessible(page)
    members = admin.items(f"/collections/{collection}/members")
    assert [(m["role"], m["expert"]) for m in members if m["name"] == "Colleague"] == [
        ("contributor", True)
    ]

    visitor = page_of(portal.visitor())
    visitor.goto("/")
    expect(visitor.get_by_role("link", name="<i>Lakes</i>")).to_be_visible()
    page.get_by_label("Anyone can search").uncheck()
    expect(page.get_by_text("The collection is private")).to_be_visible()


def test_signing_in_leads_back_to_the_page_asked_for(portal, admin, page_of):
    member, page = portal.member(admin.new_collection()), page_of(portal.visitor())
    page.goto("/account")
    page.get_by_label("Username").fill(member.username)
    page.get_by_label("Password").fill("a wrong one")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("don't match")
    expect_refusal(page, 401)
    assert_accessible(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    page.get_by_label("Token name").fill("Script")
    page.get_by_role("button", name="Create token").click()
    token = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert portal.visitor().ok("GET", "/me", headers=token)["id"] == member.id
    assert_accessible(page)
    page.get_by_role("button", name="Revoke Script").click()
    page.get_by_role("button", name="Revoke", exact=True).click()
    expect(page.get_by_role("button", name="Revoke Script")).to_have_count(0)

    page.goto("/sign-in?next=//elsewhere.example/")
    expect(page).to_have_url(f"{portal.url}/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_admin_resets_a_password(portal, admin, page, page_of):
    portal.member(admin.new_collection(), name="Forgetful")
    page.goto("/admin")
    page.get_by_role("button", name="Reset password of Forgetful").click()
    page.get_by_role("button", name="Reset", exact=True).click()
    link = page.get_by_label("Send this link").input_value()
    assert_accessible(page)

    member = page_of(portal.visitor())
    member.goto(link)
    member.get_by_label("New password").fill("another long password")
    member.keyboard.press("Enter")
    expect(member.get_by_role("heading", name="New collection")).to_be_visible()
    assert_accessible(member)


def test_the_first_admin_is_told_to_set_a_password(page):
    page.goto("/")
    expect(page.get_by_text("You have no password yet")).to_be_visible()


def test_the_api_reference_needs_no_other_host(page):
    page.goto("/docs")
    expect(page.get_by_text("/api/v1/tokens/{token}")).to_be_visible()
