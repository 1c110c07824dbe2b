from contextlib import closing

import pytest

from greyling.search.embedded.engine import EmbeddedIndex
from tests.search.shelf import Shelf


@pytest.fixture
def shelf(tmp_path):
    with closing(EmbeddedIndex(tmp_path / "index.sqlite")) as index:
        yield Shelf(index)
