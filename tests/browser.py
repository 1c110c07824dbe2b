"""Chromium, watched for errors and for requests that leave the portal."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def chromium():
    """The installed browser. Without one, Playwright uses its own."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")


def launch(playwright):
    quiet = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    return playwright.chromium.launch(executable_path=chromium(), args=quiet)


def new_page(browser, person, **options):
    """A page with `person`'s session. What goes wrong in it collects in its `faults`."""
    url = str(person.base_url).removesuffix("/api/v1/")
    context = browser.new_context(base_url=url, **options)
    context.set_default_timeout(60_000)
    context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in person.cookies.items()]
    )
    page = context.new_page()
    page.faults = []
    local = ("http://127.0.0.1:", "data:", "blob:")
    page.on("console", lambda line: line.type == "error" and page.faults.append(line.text))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith(local) or page.faults.append(sent.url))
    return page


def expect_refusal(page, status):
    """Chromium logs a refused request as an error. This takes the expected one off the faults."""
    [fault] = [fault for fault in page.faults if f"status of {status}" in fault]
    page.faults.remove(fault)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        (
            violation["id"],
            [(node["html"][:200], node["failureSummary"]) for node in violation["nodes"][:3]],
        )
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
