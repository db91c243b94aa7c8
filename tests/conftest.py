import os
from pathlib import Path

import pytest

import basketsql
from tests.helpers import one_thread


@pytest.fixture
def con():
    with one_thread() as connection:
        yield connection


@pytest.fixture(scope="session")
def shared():
    """The folder that holds the public data sets, in data/ and files/."""
    if "BASKETSQL_DATA" not in os.environ:
        pytest.skip("BASKETSQL_DATA does not name the folder of public data sets")
    return Path(os.environ["BASKETSQL_DATA"]).absolute()


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """The demo warehouse. Tests that write to it work on a copy."""
    path = tmp_path_factory.mktemp("demo") / "shop.duckdb"
    basketsql.demo(path).close()
    return path


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for each in items:
        if "shared" in each.fixturenames:
            each.add_marker("slow")
