import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.portal import Portal

gc.set_threshold(20_000)  # as the commands do
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--requests-per-route", type=int, default=6, help="For schemathesis.")


def pytest_collection_modifyitems(items):
    """The long tests of a whole portal go first, so that no worker is left alone with one."""
    items.sort(key=lambda item: item.path.parent != Path(__file__).parent)


@pytest.fixture(scope="session")
def corpus():
    if not (folder := os.environ.get("GREYLING_CORPUS")):
        pytest.skip("GREYLING_CORPUS names no folder of real files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def portal(tmp_path_factory):
    """One portal for all tests. Each makes collections of its own."""
    portal = Portal(tmp_path_factory.mktemp("portal"))
    yield portal
    portal.stop()
    print(portal.log.read_text())


@pytest.fixture
def admin(portal):
    return portal.admin


@pytest.fixture
def database(tmp_path):
    from greyling.cli.adapters import open_database
    from greyling.cli.settings import read_settings

    with open_database(read_settings(data=tmp_path)) as database:
        yield database


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.browser import launch

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page_of(browser):
    """Opens a page as someone. The test fails if it logs an error or calls another host."""
    from tests.browser import new_page

    pages = []

    def open_page(person, **options):
        pages.append(new_page(browser, person, **options))
        return pages[-1]

    yield open_page
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def page(page_of, admin):
    return page_of(admin)
