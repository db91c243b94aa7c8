import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

import basketsql


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def db(shop, tmp_path_factory):
    with duckdb.connect(shutil.copy(shop, tmp_path_factory.mktemp("copy"))) as con:
        yield con


@pytest.fixture
def written(tmp_path):
    return lambda name, db=None, **more: basketsql.report(name, db=db, output=tmp_path / "r.html", **more)
