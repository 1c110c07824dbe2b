import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from greyling.search.embedded.engine import EmbeddedIndex
from greyling_proto.v1 import search_pb2 as pb
from tests.search.shelf import LEDRO, Shelf, facet


def test_a_purged_document_leaves_no_trace_on_disk(shelf, tmp_path):
    site = pb.Entity(id="site:1", name="Qqvarnholm", type="site")
    shelf.add("kept", "Piles at Ledro.", [LEDRO])
    shelf.add("gone", "Xxylotheque at Qqvarnholm.", [site], title="Zzeugma", authors=["Jjanssen"])

    def traces():
        stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()
        return [
            word for word in (b"xylothe", b"qvarnholm", b"zeugma", b"janssen") if word in stored
        ]

    assert len(traces()) == shelf.find().total + 2 == 4
    shelf.remove("a-gone")
    assert (shelf.found(), shelf.entities()) == ({"kept"}, {"Ledro": 1})
    shelf.index.purge()
    assert traces() == []
    assert shelf.found("Ledro") == {"kept"}
    shelf.add("back", "Qqvarnholm.", [site])
    assert shelf.entities() == {"Ledro": 1, "Qqvarnholm": 1}


def outdate(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1")


@pytest.mark.parametrize(
    ("spoil", "is_new"),
    [
        (lambda path: None, False),
        (lambda path: path.unlink(), True),
        (lambda path: path.write_text("not a database" * 100), True),
        (outdate, True),
    ],
)
def test_a_missing_broken_or_outdated_file_starts_afresh(tmp_path, spoil, is_new):
    path = tmp_path / "index.sqlite"
    with closing(EmbeddedIndex(path)) as index:
        Shelf(index).add("one", "Amber.")
        index.finish_rebuild()
    spoil(path)
    with closing(EmbeddedIndex(path)) as index:
        assert (not index.is_complete(), Shelf(index).find("amber").total) == (
            is_new,
            int(not is_new),
        )


def test_searches_see_whole_documents_while_they_come_and_go(shelf):
    def churn():
        for number in range(20):
            shelf.add(number, "Amber from Ledro.", [LEDRO], year=2000)
            shelf.remove(f"a-{number - 5}")

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(churn)
        while not writing.done():
            results = shelf.find("amber")
            assert results.total == len(results.items) == facet(results, "year").get("2000", 0)
        writing.result()
    assert shelf.find("amber").total == 5
