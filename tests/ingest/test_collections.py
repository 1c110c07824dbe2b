from tests.ingest.samples import numbered, ris

ITALIAN = (
    "Lo scavo ha messo in luce i resti di un villaggio dell'età del bronzo e la sua necropoli. "
)


def test_a_collection_is_created_once_for_one_key_and_can_be_renamed(admin):
    key = {"Idempotency-Key": "the fen survey"}
    first, second = (
        admin.ok("POST", "/collections", {"name": "Fen", "entities": "none"}, headers=key)
        for _ in "12"
    )
    assert first == second
    admin.ok("PATCH", f"/collections/{first['id']}", {"name": "Moor"})
    [listed] = [each for each in admin.items("/collections") if each["id"] == first["id"]]
    assert (listed["name"], listed["entities"], listed["role"]) == ("Moor", "none", "owner")
    assert listed["joined"]


def test_a_collection_is_multilingual_while_more_than_a_little_is_not_english(admin, collection):
    def multilingual():
        return admin.ok("GET", f"/collections/{collection}")["multilingual"]

    admin.upload(collection, {"english.ris": ris(numbered(100)), "little.txt": ITALIAN})
    assert not multilingual()
    *_, much = admin.upload(collection, {"much.txt": ITALIAN * 10})
    assert multilingual()
    admin.ok("DELETE", f"/documents/{much['id']}")
    assert not multilingual()


def test_documents_are_found_by_part_of_their_title(admin, collection, listed):
    admin.upload(
        collection, {"a.ris": ris([{"title": "Some 40% of KILNS"}, {"title": "40 kilns"}])}
    )
    assert [each["title"] for each in listed(title="40% of kilns")] == ["Some 40% of KILNS"]
    assert len(listed(title="kilns", limit=1, newest_first=True)) == 2
    assert admin.get(f"/collections/{collection}/documents?page=x").status_code in (400, 422)
