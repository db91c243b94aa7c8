"""A name that DuckDB would not take for a file never becomes one."""

from pathlib import Path
from unittest.mock import patch

import pytest

import basketsql
from basketsql import InputError


@pytest.fixture
def sales(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_text("basket,item\n1,p\n1,q\n")
    return {"source": "sales.csv", "basket": "basket", "item": "item", "into": "a"}


@pytest.mark.parametrize(
    "db",
    ["md:shop", "md:", "MD:shop?motherduck_token=hush", "motherduck:shop", "ducklake:a.ducklake", "sqlite:a.db", ":memory:shop", Path("md:shop")],
)  # fmt: skip
def test_it_is_refused_before_duckdb_sees_it(sales, db):
    for call in (lambda: basketsql.mine(**sales, db=db), lambda: basketsql.demo(db), lambda: basketsql.show("a", db=db)):  # fmt: skip
        with (
            patch("duckdb.connect", side_effect=AssertionError("it connected")),
            pytest.raises(InputError, match="is not a file; open the connection") as refusal,
        ):
            call()
        assert "hush" not in str(refusal.value)
    assert [path.name for path in Path().iterdir()] == ["sales.csv"]


@pytest.mark.parametrize("db", ["./md:shop", "shop-10:30.duckdb"])
def test_a_path_may_still_hold_a_colon(sales, db):
    basketsql.mine(**sales, db=db).close()
    assert Path(db).is_file()
