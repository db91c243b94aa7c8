"""PostgreSQL, SQLite and DuckLake, attached to DuckDB.

They need DuckDB's extensions, so only `make test-floors` collects this file.
"""

from importlib.resources import files
from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import InputError
from basketsql.engines.duck.engine import DuckDB
from tests.helpers import digest, records

LONG = {"basket": "basket", "item": "item"}
COUNTS = {"p": 3, "q": 2, "pq": 2}
_EXTENSIONS = {"postgres": "postgres_scanner", "sqlite": "sqlite_scanner", "ducklake": "ducklake"}


@pytest.fixture(params=list(_EXTENSIONS))
def kind(request):
    return request.param


@pytest.fixture
def db(kind, postgres, url, table, tmp_path):
    """A connection that has the catalogue `x`, with the table `sales` in its default schema."""
    postgres.run(f"CREATE DATABASE {table}")
    place = url.removesuffix("postgres") + table if kind == "postgres" else tmp_path / "x.db"
    [extension] = files(f"duckdb_extension_{_EXTENSIONS[kind]}").glob("**/*.duckdb_extension")
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        # DuckDB loads it only if it bears its makers' signature.
        connection.load_extension(str(extension))
        connection.execute(f"ATTACH '{place}' AS x (TYPE {kind})")
        connection.execute(
            "CREATE TABLE x.sales AS FROM (VALUES (1, 'p'), (1, 'q'), (2, 'p'), (2, 'q'), (3, 'p')) AS t (basket, item)"
        )
        yield connection


def everything(db):
    return db.execute(
        "SELECT database_name, schema_name, table_name FROM duckdb_schemas() LEFT JOIN duckdb_tables() "
        "USING (database_name, schema_name) ORDER BY ALL"
    ).fetchall()


def test_a_name_means_what_duckdb_means_by_it(db, kind):
    schema = "public" if kind == "postgres" else "main"
    for name in ("x.sales", "X.Sales", f"x.{schema}.sales"):
        assert db.sql(f"FROM {name}").shape == (5, 2)
        assert digest(basketsql.mine(name, db=db, **LONG)).itemsets == COUNTS
    with pytest.raises(InputError, match="nearest: sales"):
        basketsql.mine("x.sale", db=db, **LONG)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_while_it_is_in_use(db, in_transaction):
    db.execute("USE x; BEGIN" if in_transaction else "USE x")
    assert digest(basketsql.mine("sales", db=db, **LONG, into="memory.main.a")).itemsets == COUNTS
    assert len(records(basketsql.show("memory.main.a", db=db, show="rules"))) == 2
    if in_transaction:
        db.execute("ROLLBACK")
    assert (("memory", "main", "a_rules") in everything(db)) != in_transaction
    assert db.execute("SELECT current_database()").fetchall() == [("x",)]


def test_its_table_is_read_once(db):
    real, reads = DuckDB.create_scratch, []

    def counting(self, name, select):
        reads.append(select.count('"sales"'))
        return real(self, name, select)

    with patch.object(DuckDB, "create_scratch", counting):
        basketsql.mine("x.sales", db=db, **LONG).close()
    assert sum(reads) == 1


@pytest.mark.parametrize("kind", ["postgres", "sqlite"])
@pytest.mark.parametrize(("used", "into"), [("memory", "x.a"), ("memory", "x.mart.a"), ("x", "a")])
def test_what_cannot_be_published_to_is_refused_before_mining(db, kind, used, into):
    db.execute(f"USE {used}")
    before = everything(db)
    with (
        patch.object(DuckDB, "create_scratch", side_effect=AssertionError("it read the source")),
        pytest.raises(InputError, match=f"attached {kind} catalogue 'x'"),
    ):
        basketsql.mine("x.sales", db=db, **LONG, into=into)
    assert everything(db) == before


@pytest.mark.parametrize("kind", ["ducklake"])
@pytest.mark.parametrize("into", ["x.a", "x.mart.a"])
def test_publishing_to_a_lake(db, into):
    for min_count in (1, 3):
        basketsql.mine("x.sales", db=db, **LONG, into=into, min_count=min_count).close()
    assert db.execute(f"SELECT item FROM {into}_items").fetchall() == [("p",)]
    assert len(records(basketsql.show(into, db=db, show="runs"))) == 2
    assert "trial" not in str(everything(db))
