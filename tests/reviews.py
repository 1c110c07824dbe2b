"""A small invented collection, and a review of it through the REST API."""

import csv
import io
from itertools import product

QUESTION = "What did people in lake villages eat?"

_DIET = ["barley and millet", "pike and perch", "hazelnuts and apples", "milk and cheese"]
_OTHER = ["bronze swords", "glass beads", "rock carvings", "Roman coins", "church bells", "kilns"]
_PLACES = ["Amberlea", "Brackwater", "Cinderfold", "Dunmarrow"]

RELEVANT = [
    {
        "title": f"Meals of {food} at {place}",
        "doi": f"10.1000/{place}.{food.split()[0]}",
        "abstract": f"The site was dug in one season. Cooking pots show a diet of {food}."
        f" The finds are kept at {place}.",
    }
    for food, place in product(_DIET, _PLACES[:2])
]
IRRELEVANT = [
    {
        "title": f"A typology of {things} from {place}",
        "doi": f"10.1000/{place}.{things.split()[0]}",
        "abstract": f"We catalogue the {things} by shape. Workshops traded them far and wide."
        f" The finds are kept at {place}.",
    }
    for things, place in product(_OTHER, _PLACES)
]
FEW = RELEVANT[:2] + IRRELEVANT[::8]


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for record in records for name in record}))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def truth(document):
    return "relevant" if document["title"].startswith("Meals") else "irrelevant"


class Review:
    """One person's handle on a review."""

    def __init__(self, person, id_):
        self.person, self.id = person, id_
        self.collection = id_.partition("-")[0]
        self.path = f"/reviews/{id_}"

    @classmethod
    def of(cls, person, records=FEW, **terms):
        collection = person.new_collection()
        if records:
            person.upload(collection, {"records.csv": as_csv(records)})
        terms = {"question": QUESTION} | terms
        return cls(person, person.ok("POST", f"/collections/{collection}/reviews", terms)["id"])

    def as_(self, person):
        return Review(person, self.id)

    def get(self, part, **params):
        return self.person.ok("GET", f"{self.path}/{part}", params=params)

    def next(self, **params):
        while (reading := self.get("next", **params))["state"] == "preparing":
            pass
        return reading["document"]

    def decide(self, document, decision=None, **more):
        body = {"document_id": document["id"], "decision": decision or truth(document), **more}
        return self.person.ok("POST", f"{self.path}/decisions", body)

    def screen(self, count=10**6):
        """Decides truthfully on so many documents, or on all, and returns them."""
        screened = []
        while len(screened) < count and (document := self.next()):
            self.decide(document)
            screened.append(document)
        return screened

    def undo(self):
        return self.person.ok("POST", f"{self.path}/undo")

    def documents(self):
        return self.person.items(f"/collections/{self.collection}/documents")

    def add(self, records, name="more.csv"):
        self.person.upload(self.collection, {name: as_csv(records)})
        self.settle()

    def settle(self):
        self.person.settle(self.collection, "ingest", "learner")

    def export(self, format="csv", **params):
        response = self.person.get(f"{self.path}/export", params={"format": format, **params})
        assert response.is_success, response.text
        return response.content

    def rows(self, **params):
        return list(csv.DictReader(io.StringIO(self.export(**params).decode())))
