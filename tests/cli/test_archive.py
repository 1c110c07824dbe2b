from contextlib import closing

import pytest

from greyling.cli.archive import read_archive, write_archive
from greyling.common.blobs import FolderBlobs
from greyling.common.errors import Conflict, InvalidInput
from greyling.common.migrations import migrate
from greyling.common.sqlite import Sqlite
from greyling.gateway.accounts import users


@pytest.fixture
def empty(tmp_path):
    with closing(Sqlite(tmp_path / "empty.sqlite")) as database:
        migrate(database)
        yield database, FolderBlobs(tmp_path / "restored")


@pytest.fixture
def backup(database, tmp_path):
    """Made while a file is replaced by another, just as the backup comes to it."""

    class Changing(FolderBlobs):
        def local(self, key):
            if key == "a/old":
                self.write("a/new", b"new" * 1000)
                self.delete(key)
            return super().local(key)

    blobs = Changing(tmp_path / "blobs")
    blobs.write("a/old", b"old")
    with database.write() as tx:
        users.ensure_admin(tx)
    write_archive(tmp_path / "backup.zip", database, blobs)
    return tmp_path / "backup.zip"


def test_a_backup_is_private_and_restores_one_moment_into_an_empty_portal_only(backup, empty):
    database, blobs = empty
    assert backup.stat().st_mode & 0o077 == 0
    read_archive(backup, database, blobs)
    with database.read() as tx:
        assert users.by_username(tx, "admin").admin
    assert blobs.keys() == ["a/new"]
    with pytest.raises(Conflict, match="already holds data"):
        read_archive(backup, database, blobs)


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:-100], lambda whole: whole.replace(b"newnew", b"NEWnew")]
)
def test_a_damaged_backup_is_refused_and_a_good_one_can_follow(backup, empty, tmp_path, damage):
    (tmp_path / "damaged.zip").write_bytes(damage(backup.read_bytes()))
    with pytest.raises(InvalidInput, match="not a whole Greyling backup"):
        read_archive(tmp_path / "damaged.zip", *empty)
    read_archive(backup, *empty)
    assert empty[1].read("a/new") == b"new" * 1000
