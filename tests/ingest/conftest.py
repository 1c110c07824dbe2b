import pytest


@pytest.fixture
def collection(admin):
    return admin.new_collection()


@pytest.fixture
def send(admin, collection):
    """Uploads one file, waits until it has been read, and returns the response."""

    def send(name, content, by=admin, headers=None, **form):
        path = f"/collections/{collection}/documents"
        response = by.post(path, files={"file": (name, content)}, data=form, headers=headers)
        admin.settle(collection, "ingest")
        return response

    return send


@pytest.fixture
def listed(admin, collection):
    return lambda **filters: admin.items(f"/collections/{collection}/documents", **filters)
