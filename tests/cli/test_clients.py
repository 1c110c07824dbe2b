"""The commands that talk to a running portal."""

import csv
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.portal import greyling

RECORDS = (
    "title,abstract\nLake villages,Piles stood in the \x1b[2Jmud.\nSalt mines,Miners ate beans.\n"
)
PAGE = "<html><title>Marsh finds</title><body><article><p>{}</p></article></body></html>".format(
    "A trackway of oak crossed the marsh, and was mended every spring. " * 6
)


@pytest.fixture
def run(portal, admin):
    """Runs a command as a user who has no collection of their own yet."""
    member = portal.member(admin.new_collection())
    token = member.ok("POST", "/tokens", {"name": "shell"})["token"]
    run = partial(greyling, GREYLING_URL=portal.url, GREYLING_TOKEN=token)
    run.member = member
    return run


def collection_in(result):
    return result.stdout.split()[-1].rpartition("/")[2]


def test_upload_a_folder_then_search_and_export_it(run, tmp_path):
    (tmp_path / "records.csv").write_text(RECORDS)
    (tmp_path / "empty.pdf").touch()
    uploaded = run("upload", tmp_path, "-c", "Wetlands", "--entities", "none", check=False)
    assert uploaded.returncode == 1
    assert "records.csv: 2 imported" in uploaded.stdout
    assert "empty.pdf: failed" in uploaded.stdout
    collection = collection_in(uploaded)
    run.member.settle(collection)

    found = run("search", "piles", "-c", "Wetlands")
    assert "Piles stood in the" in found.stdout
    assert "\x1b" not in found.stdout
    assert found.stderr == "1 of 1 documents\n"
    [hit] = map(json.loads, run("search", "bean*", "-c", collection, "--json").stdout.splitlines())

    review = run.member.ok("POST", f"/collections/{collection}/reviews", {"question": "Diet"})
    decision = {"document_id": hit["id"], "decision": "relevant"}
    run.member.ok("POST", f"/reviews/{review['id']}/decisions", decision)
    run("export", "diet", "--decision", "relevant", "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [(row["title"], row["decision"]) for row in csv.DictReader(file)] == [
            ("Salt mines", "relevant")
        ]


def test_a_list_of_addresses_is_fetched_here_and_each_page_keeps_its_own(run, tmp_path):
    (tmp_path / "marsh.html").write_text(PAGE)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{site.server_port}"
        listing = f"# to read\r\n{base}/gone\r\n\r\nmarsh.html\r\n {base}/marsh.html \r\n"
        (tmp_path / "urls.txt").write_text(listing, encoding="utf-16")
        result = run(
            "upload",
            "--urls",
            tmp_path / "urls.txt",
            "-c",
            "Web",
            "--entities",
            "none",
            check=False,
        )
        site.shutdown()
    assert "/gone: not uploaded: The site replied 404" in result.stderr
    assert "marsh.html: not uploaded: It is not an address" in result.stderr
    [page] = run.member.items(f"/collections/{collection_in(result)}/documents")
    assert (page["title"], page["url"]) == ("Marsh finds", f"{base}/marsh.html")


def test_the_token_command_works_beside_a_running_portal(portal):
    token = greyling("token", "--data", portal.data).stdout.strip()
    assert portal.visitor().ok("GET", "/me", headers={"Authorization": f"Bearer {token}"})["admin"]


@pytest.mark.parametrize(
    ("token", "cause"), [("", "GREYLING_TOKEN"), ("wrong", "wrong or was revoked")]
)
def test_a_missing_or_wrong_token_is_named(portal, token, cause):
    result = greyling("search", "x", check=False, GREYLING_URL=portal.url, GREYLING_TOKEN=token)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )
