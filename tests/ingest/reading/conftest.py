import pytest

from greyling.ingest.reading.files import read_file


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "upload"

    def read(content, name="export.txt"):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(path, name))

    return read
