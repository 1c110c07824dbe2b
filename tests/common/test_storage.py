import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st

import greyling.cli.wiring  # noqa: F401  (defines every service's tables)
from greyling.common.database import metadata
from greyling.common.errors import Conflict, Unavailable
from greyling.common.ids import collection_of, new_id
from greyling.common.migrations import migrate


def test_the_migrations_lead_to_the_tables_as_defined(database):
    with database.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []


def test_a_database_from_a_newer_version_is_refused(database):
    with database.write() as tx:
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Conflict, match="newer Greyling"):
        migrate(database)


def test_deleted_text_leaves_the_files_once_the_log_is_emptied(database, tmp_path):
    def lingers():
        return any(b"third oak" in file.read_bytes() for file in tmp_path.iterdir())

    for statement in (
        "CREATE TABLE notes AS SELECT 'third ' || 'oak' AS text",
        "DELETE FROM notes",
    ):
        with database.write() as tx:
            tx.exec_driver_sql(statement)
    assert lingers()
    database.empty_log()
    assert not lingers()


def test_a_full_disk_is_named(database):
    def overfill():
        with database.write() as tx:
            tx.exec_driver_sql("PRAGMA max_page_count = 1")
            tx.exec_driver_sql("CREATE TABLE ballast AS SELECT zeroblob(9000000)")

    with pytest.raises(Unavailable, match="disk is full"):
        overfill()


@given(st.text(min_size=1))
def test_an_id_follows_from_its_request_and_names_its_collection(request_id):
    collection = new_id()
    assert new_id(collection, request_id) == new_id(collection, request_id) != new_id(collection)
    assert collection_of(new_id(new_id(collection), request_id)) == collection
