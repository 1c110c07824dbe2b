"""Short fictional reports, and the calls that the entity tests repeat."""

from tests.portal import eventually

SENTENCES = [
    "Excavations at Fiavé revealed a village of the Bronze Age.",
    "The Polada culture is dated to 2200–1600 BC.",
    "A charcoal sample gave 4550 ± 40 BP.",
    "Zorvath was seen from the shore.",
    "The path to Zorvath is steep.",
    "At Grotta di Quellnar two flint blades lay near Trento.",
    "The hearths of Ulmbeck held burnt bone and a copper awl.",
    "Marta Vellin of the Lake Museum drew the sections.",
    "Similar beakers occur around Tarsenne and beyond the pass.",
    "The Orlane group preferred steatite for its beads.",
    "Work stopped when the Vessa flooded the trench.",
    "Sherds from Monte Ardu recall the Late Neolithic.",
    "An antler haft came from the ditch at Kelsey Fen.",
    "Nothing else was found in the lower layers.",
]
REPORT = " ".join(SENTENCES)


def add(person, collection, text=REPORT, name="report.txt", **fields):
    """Uploads a text, and returns its document's id once it is tagged."""
    path = f"/collections/{collection}/documents"
    [source] = person.ok("POST", path, files={"file": (name, text)}, data=fields)["items"]
    person.settle(collection, "ingest", "ner")
    return source["id"]


def when_ready(person, path):
    return eventually(lambda: (reply := person.ok("GET", path))["state"] == "ready" and reply)


def mentions(person, document, text=None):
    found = when_ready(person, f"/documents/{document}/mentions")["items"]
    return [mention for mention in found if text in (None, mention["text"])]


def types_of(person, document, text):
    return [mention["type"] for mention in mentions(person, document, text)]


def entity_of(person, document, text):
    reply = when_ready(person, f"/documents/{document}/mentions")
    wanted = next(mention["entity_id"] for mention in reply["items"] if mention["text"] == text)
    return next(entity for entity in reply["entities"] if entity["id"] == wanted)


def correct(person, document, sentence, marks, **more):
    """Tags one of `SENTENCES` as {words: type}."""
    text = SENTENCES[sentence]
    spans = [
        {"start": text.index(words), "end": text.index(words) + len(words), "type": entity_type}
        for words, entity_type in marks.items()
    ]
    body = {"sentence": sentence, "mentions": spans, **more}
    return person.ok("POST", f"/documents/{document}/answers", body)


def new_collection(admin, entities="archaeology"):
    """With the plain CRF, which is quick and passes through the same code."""
    collection = admin.new_collection(entities="custom")
    admin.ok("PATCH", f"/collections/{collection}/tagging", {"plain": True})
    admin.ok("PATCH", f"/collections/{collection}", {"entities": entities})
    admin.ok("GET", f"/collections/{collection}/tagging")
    return collection
