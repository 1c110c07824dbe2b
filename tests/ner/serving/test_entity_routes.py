import json

import pytest

from tests.ner.serving.papers import (
    REPORT,
    SENTENCES,
    add,
    correct,
    entity_of,
    mentions,
    new_collection,
    types_of,
    when_ready,
)
from tests.portal import eventually, greyling

ZORVATH_EVERYWHERE = [{"text": "Zorvath", "type": "site"}]


@pytest.fixture
def collection(admin):
    return new_collection(admin)


@pytest.fixture
def report(admin, collection):
    return add(admin, collection)


def accept(person, question, **options):
    body = {"mentions": question["mentions"]}
    return person.ok("POST", f"/questions/{question['id']}/answers", body, **options)


def send_file(admin, collection, kind, name, content, **fields):
    return admin.post(
        f"/collections/{collection}/{kind}", files={"file": (name, content)}, data=fields
    )


def models(admin, collection, **params):
    admin.settle(collection, "ner")
    return admin.ok("GET", f"/collections/{collection}/models", params=params)


def test_a_first_upload_is_tagged_linked_and_asked_about_with_word_vectors(admin):
    collection = admin.new_collection(entities="archaeology")
    admin.ok("PATCH", f"/collections/{collection}/tagging", {"plain": False})
    report = add(admin, collection)

    assert entity_of(admin, report, "Fiavé")["lat"] == pytest.approx(46, abs=0.1)
    assert entity_of(admin, report, "Bronze Age")["start_year"] < -2000
    [date], [age] = (mentions(admin, report, text) for text in ("2200–1600 BC", "4550 ± 40 BP"))
    assert (date["start_year"], date["end_year"], date["uncalibrated"]) == (-2200, -1600, False)
    assert (age["start_year"], age["uncalibrated"]) == (None, True)
    assert all(REPORT[m["start"] : m["end"]] == m["text"] for m in mentions(admin, report))

    for question in when_ready(admin, f"/documents/{report}/questions")["items"][:5]:
        accept(admin, question)
    admin.ok("POST", f"/collections/{collection}/models")
    [model] = models(admin, collection)["items"]
    assert (model["trained_on"], model["kept_aside"], bool(model["encoder"])) == (4, 1, True)


def test_a_question_is_never_asked_twice_unless_its_answer_is_undone(admin, collection, report):
    path = f"/documents/{report}/questions"
    first, second, *rest = when_ready(admin, path)["items"]
    answer = accept(admin, first, headers={"Idempotency-Key": "once"})
    assert accept(admin, first, headers={"Idempotency-Key": "once"}) == answer
    admin.ok("POST", f"/questions/{second['id']}/answers", {"skip": True})
    assert [q["id"] for q in when_ready(admin, path)["items"]] == [q["id"] for q in rest]

    admin.ok("POST", f"/answers/{answer['id']}/undo")
    assert when_ready(admin, path)["items"][0]["id"] == first["id"]

    accept(admin, first)
    copy = add(admin, collection, f"{REPORT} So it ended.", "copy.txt")
    for later in (f"/documents/{copy}/questions", f"/collections/{collection}/questions"):
        asked = {question["text"] for question in when_ready(admin, later)["items"]}
        assert asked
        assert not asked & {first["text"], second["text"]}


def test_a_sentence_in_two_documents_is_asked_and_answered_in_the_first(admin, collection, report):
    question = when_ready(admin, f"/documents/{report}/questions")["items"][0]
    other = add(admin, collection, f"{question['text']} We came to Zorvath in May.", "other.txt")
    asked = when_ready(admin, f"/documents/{other}/questions")["items"]
    assert [item["text"] for item in asked] == ["We came to Zorvath in May."]
    assert accept(admin, question)["document_id"] == report


def test_retagging_and_a_new_revision_respect_what_people_marked_and_removed(admin, collection):
    report = add(admin, collection, external_id="r")
    correct(admin, report, 0, {"village": "site"})
    assert mentions(admin, report, "village")[0]["confirmed"]
    assert eventually(lambda: admin.items("/search", collection=collection, entity="village"))

    send_file(
        admin, collection, "gazetteers", "list.txt", "village\nBronze Age\nshore", type="material"
    )
    assert add(admin, collection, f"A new first sentence. {REPORT}", external_id="r") == report
    assert types_of(admin, report, "shore") == ["material"]
    assert types_of(admin, report, "village") == ["site"]
    assert types_of(admin, report, "Bronze Age") == []


def test_an_expert_overrules_a_non_expert_who_answers_later(portal, admin, collection, report):
    expert, amateur = portal.member(collection, expert=True), portal.member(collection)
    answer = correct(expert, report, 3, {"Zorvath": "culture"})
    assert not correct(amateur, report, 3, {"Zorvath": "person"})["expert"]
    assert types_of(admin, report, "Zorvath")[0] == "culture"

    assert amateur.post(f"/answers/{answer['id']}/undo").status_code == 403
    expert.ok("POST", f"/answers/{answer['id']}/undo")
    assert types_of(admin, report, "Zorvath")[0] == "person"


def test_applying_to_all_reaches_other_and_later_documents_until_undone(admin, collection, report):
    other = add(admin, collection, "We came to Zorvath in May.", "other.txt")
    answer = correct(admin, report, 3, {"Zorvath": "site"}, everywhere=ZORVATH_EVERYWHERE)
    later = add(admin, collection, "They left Zorvath in June.", "later.txt")

    def confirmed():
        admin.settle(collection, "ner")
        return [
            m["confirmed"] for d in (report, other, later) for m in mentions(admin, d, "Zorvath")
        ]

    assert confirmed() == [True] * 4
    admin.ok("POST", f"/answers/{answer['id']}/undo")
    assert not any(confirmed())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"mentions": [{"start": 0, "end": 7, "type": "dragon"}]}, "no type “dragon”"),
        ({"mentions": [{"start": 0, "end": 900, "type": "site"}]}, "marks no word"),
        ({"mentions": [{"start": 0, "end": 9, "type": "site"}] * 2}, "overlap"),
        ({"mentions": [], "everywhere": [{"text": "elsewhere"}]}, "the sentence lacks it"),
        ({"mentions": [], "sentence": 99}, "has 14 sentences"),
        ({"mentions": [], "revision": "old"}, "has changed"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(admin, shared_report, body, cause):
    reply = admin.post(f"/documents/{shared_report}/answers", json={"sentence": 3} | body)
    assert reply.is_client_error
    assert cause in reply.json()["detail"]


@pytest.fixture(scope="module")
def shared_report(portal):
    return add(portal.admin, new_collection(portal.admin))


def test_people_locate_sites_and_correct_links(admin, collection, report):
    correct(admin, report, 3, {"Zorvath": "site"}, everywhere=ZORVATH_EVERYWHERE)
    base = f"/collections/{collection}"
    first = admin.items(f"{base}/unlocated-sites")[0]
    assert (first["name"], first["mentions"]) == ("Zorvath", 2)
    admin.ok("POST", f"{base}/points", {"entity_id": first["entity_id"], "lat": 0, "lon": 10.5})
    assert (
        entity_of(admin, report, "Zorvath")["lat"],
        entity_of(admin, report, "Zorvath")["lon"],
    ) == (0, 10.5)
    assert first not in admin.items(f"{base}/unlocated-sites")

    town = admin.items(f"{base}/gazetteer", name="Verona")[0]
    link = {"text": "trento", "type": "place", "entity_name": "Verona"}
    admin.ok("POST", f"{base}/links", link | {"entity_id": town["id"]})
    assert entity_of(admin, report, "Trento") == town
    admin.ok("POST", f"{base}/links", link | {"entity_id": "", "document_id": report})
    assert not entity_of(admin, report, "Trento")["linked"]


def test_records_get_the_model_only_once_they_are_opened(portal, admin, collection):
    rows = "".join(f"Axes {n},{SENTENCES[0]} Trench {n} was dug by Orla Venn.\n" for n in range(3))
    record = admin.upload(collection, {"records.csv": f"title,abstract\n{rows}"})[1]["id"]
    admin.settle(collection, "ner")
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": True})
    assert mentions(portal.visitor(), record, "Fiavé")[0]["confidence"] is None
    assert mentions(admin, record, "Fiavé")[0]["confidence"] > 0
    assert when_ready(admin, f"/collections/{collection}/questions")["items"]


def test_four_completed_documents_start_a_retraining(admin, collection):
    for n in range(4):
        assert not models(admin, collection)["items"]
        document = add(admin, collection, SENTENCES[5 + n], f"{n}.txt")
        for question in when_ready(admin, f"/documents/{document}/questions")["items"]:
            accept(admin, question)
    assert models(admin, collection)["live_version"] == 1


def birds(label, count=40, place="marsh"):
    names = ["heron", "stork", "crane", "egret"]
    return "".join(
        f"A O\n{names[n % 4]} {label}\nflew O\nover O\n{place}{n} O\n\n" for n in range(count)
    )


def test_another_field_learns_from_a_file_and_a_worse_model_stays_out(portal, admin, tmp_path):
    collection = new_collection(admin, "custom")
    document = add(admin, collection, "A heron flew over us.")
    assert when_ready(admin, f"/documents/{document}/questions")["items"] == []
    token = greyling("token", "--data", portal.data).stdout.strip()
    options = ["--collection", collection, "--url", portal.url, "--token", token]
    (tmp_path / "birds.conll").write_text(birds("B-BRD"))
    imported = greyling("ner", "import", tmp_path / "birds.conll", "--rename", "BRD=bird", *options)
    assert imported.stdout == "birds.conll: 40 sentences\n"
    assert models(admin, collection)["live_version"] == 1
    assert types_of(admin, document, "heron") == ["bird"]
    assert greyling("ner", "export", "--format", "conll", *options).stdout.count("B-bird") == 40

    # Nine sentences a file, so that none of the misleading ones is kept aside.
    for n in range(8):
        send_file(
            admin,
            collection,
            "annotations",
            "wrong.conll",
            birds("O", 9, f"marsh{n}").replace("flew O", "flew B-bird"),
        )
    after = models(admin, collection)
    assert not after["items"][-1]["accepted"]
    assert after["items"][-1]["f1"] < after["items"][-1]["previous_f1"]
    assert types_of(admin, document, "heron") == ["bird"]

    admin.ok("PUT", f"/collections/{collection}/models/live", {"version": 0})
    assert types_of(admin, document, "heron") == []
    (tmp_path / "birds.txt").write_text("heron\nstork\n")
    greyling("gazetteer", "add", tmp_path / "birds.txt", *options)
    assert types_of(admin, document, "heron") == ["bird"]


def test_each_condition_of_a_study_learns_only_from_its_own_people(
    portal, admin, collection, report
):
    base, people = f"/collections/{collection}", {}
    for condition in ("random_non_expert", "expert_choice"):
        people[condition] = portal.member(collection)
        admin.ok("PUT", f"{base}/participants/{people[condition].id}", {"condition": condition})
    path = f"/documents/{report}/questions"
    assert when_ready(people["expert_choice"], path)["items"] == []
    correct(people["expert_choice"], report, 3, {"Zorvath": "site"})
    for question in when_ready(people["random_non_expert"], path)["items"][:2]:
        assert accept(people["random_non_expert"], question)["condition"] == "random_non_expert"

    for condition, sentences in [("expert_choice", 1), ("random_non_expert", 2)]:
        admin.ok("POST", f"{base}/models", params={"condition": condition})
        [model] = models(admin, collection, condition=condition)["items"]
        assert model["trained_on"] == sentences
    assert models(admin, collection)["items"] == []


def test_entities_can_be_turned_on_later_and_off_again(admin):
    collection = new_collection(admin, "none")
    report = add(admin, collection)
    assert (
        mentions(admin, report)
        == when_ready(admin, f"/documents/{report}/questions")["items"]
        == []
    )
    for entities, found in [("archaeology", 1), ("none", 0)]:
        admin.ok("PATCH", f"/collections/{collection}", {"entities": entities})
        admin.settle(collection)
        assert len(admin.items("/search", collection=collection, entity="Bronze Age")) == found


def test_deleting_a_document_erases_its_answers_and_what_they_applied(admin, collection, report):
    other = add(admin, collection, "We came to Zorvath in May.", "other.txt")
    correct(admin, report, 3, {"Zorvath": "site"}, everywhere=ZORVATH_EVERYWHERE)
    export = f"/collections/{collection}/annotations/export"
    assert json.loads(admin.get(export).text)["text"] == SENTENCES[3]

    admin.ok("DELETE", f"/documents/{report}")
    admin.settle(collection, "ner")
    assert admin.get(export).text == ""
    assert admin.get(f"/documents/{report}/mentions").status_code == 404
    assert not any(mention["confirmed"] for mention in mentions(admin, other))
