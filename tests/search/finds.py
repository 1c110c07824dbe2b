"""A few invented records, about real places and periods, to search through the portal."""

import csv
import io

from tests.portal import eventually

RECORDS = [
    (
        "Salt and pork",
        "Huber, A.; Rossi, B.",
        2016,
        "Pig bones were studied. They came from Hallstatt, where meat was cured in the Bronze Age.",
    ),
    (
        "Le palafitte del lago",
        "Rossi, B.",
        2019,
        "Gli scavi di Fiavè hanno restituito dei pali di legno, che risalgono all'età del Bronzo.",
    ),
    (
        "Bladelets in a cave",
        "Moreau, C.",
        2008,
        "Hunters at Grotta di Fumane made small flint tools during the Upper Palaeolithic.",
    ),
    (
        "=Posts <q>and</q> stones",
        "Clarke, D.",
        2016,
        "A ring of timber posts stood near Stonehenge in the Neolithic. Pig bones lay around it.",
    ),
]


def as_csv(records=RECORDS, **extra):
    file = io.StringIO()
    rows = [(*record, *extra.values()) for record in records]
    csv.writer(file).writerows([("title", "authors", "year", "abstract", *extra), *rows])
    return file.getvalue()


def stocked(admin, records=RECORDS, entities="none", **extra):
    """A new collection that is ready to be searched, and its documents' ids by title."""
    collection = admin.new_collection(entities=entities)
    documents = admin.upload(collection, {"finds.csv": as_csv(records, **extra)})
    if entities != "none":  # records are tagged together, and without waiting for a model
        eventually(
            lambda: admin.ok("GET", "/search", params={"collection": collection})["entities"]
        )
    admin.settle(collection, "search")
    return collection, {document["title"]: document["id"] for document in documents}


def publish(admin, collection):
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": True})
