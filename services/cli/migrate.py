"""`greyling migrate`."""

from contextlib import closing

from .serve import Data


def migrate(data: Data = None) -> None:
    """Bring the database's tables up to date, and create the Kafka topics that are missing."""
    from ..common import migrations
    from .adapters import database_of, kafka_of
    from .settings import read_settings

    settings = read_settings(data=data)
    with closing(database_of(settings, "migrations")) as database:
        migrations.migrate(database)
    if kafka := kafka_of(settings):
        kafka.create_topics()
    print("The database is up to date.")
