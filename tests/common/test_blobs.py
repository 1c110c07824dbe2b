"""What any store of blobs must do. The cluster suite runs these on S3."""

import pickle

import pytest

from greyling.common.blobs import FolderBlobs
from greyling.common.errors import InvalidInput, NotFound


@pytest.fixture
def blobs(tmp_path):
    return FolderBlobs(tmp_path)


def test_a_value_can_be_read_in_every_way_and_by_a_worker(blobs):
    blobs.write("a/b", iter([b"one ", b"two"]))
    with blobs.local("a/b") as path, blobs.open("a/b") as file:
        assert path.read_bytes() == file.read() == b"one two"
    assert pickle.loads(pickle.dumps(blobs)).read("a/b") == b"one two"
    assert (blobs.exists("a/b"), blobs.exists("a"), blobs.exists("a/c")) == (True, False, False)


def test_a_missing_value_is_not_found(blobs):
    for read in (blobs.read, blobs.open, lambda key: blobs.local(key).__enter__()):
        with pytest.raises(NotFound):
            read("a/b")


def test_a_write_that_breaks_off_leaves_the_old_value(blobs):
    def broken():
        yield b"half of the new"
        raise ConnectionError

    blobs.write("a/b", b"old")
    with pytest.raises(ConnectionError):
        blobs.write("a/b", broken())
    assert (blobs.read("a/b"), blobs.keys()) == (b"old", ["a/b"])


def test_deleting_takes_a_key_or_a_prefix_and_nothing_beside_it(blobs):
    for key in ("a/b", "a/c/d", "ab/c", "e", "ef"):
        blobs.write(key, b"")
    for key in ("a", "e", "never stored"):
        blobs.delete(key)
    assert blobs.keys() == ["ab/c", "ef"]


@pytest.mark.parametrize("key", ["../outside", "/absolute", "a//b", "", "a/."])
def test_a_key_stays_inside_the_store(blobs, key):
    with pytest.raises(InvalidInput):
        blobs.write(key, b"")
