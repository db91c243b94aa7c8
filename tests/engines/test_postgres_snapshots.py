"""A run counts one state of its source, whatever is loaded between two of its reads."""

from unittest.mock import patch

import pytest

import basketsql
from basketsql.engines.postgres.engine import Postgres
from tests.engines.servers import PASSWORD
from tests.helpers import digest

pytestmark = pytest.mark.floor

COLUMNS = "(basket int, item text)"
PARTITIONED = f"""
    CREATE TABLE sales {COLUMNS} PARTITION BY RANGE (basket);
    CREATE TABLE early PARTITION OF sales FOR VALUES FROM (1) TO (101);
"""
ATTACH = "ALTER TABLE sales ATTACH PARTITION late FOR VALUES FROM (101) TO (401)"
INHERIT = "ALTER TABLE late INHERIT sales"


@pytest.fixture
def schema(postgres, table):
    """A schema of the test's own, in which 300 late baskets wait to be loaded."""
    postgres.run(f"""
        CREATE SCHEMA {table}; SET search_path = {table};
        CREATE TABLE late AS SELECT generate_series(101, 400) AS basket, unnest AS item FROM unnest('{{p,q}}'::text[])
    """)
    return table


def fill(postgres):
    postgres.run("INSERT INTO sales SELECT basket - 100, item FROM late WHERE basket <= 200")


def mined(source, url, meanwhile):
    """The number of baskets, the counts, and whether the source was copied."""
    real, made = Postgres.create_scratch, []

    def loading(self, name, select):
        rows = real(self, name, select)
        made.append(name)
        if len(made) == 1:
            meanwhile()
        return rows

    with patch.object(Postgres, "create_scratch", loading):
        found = digest(basketsql.mine(source, db=url, basket="basket", item="item", findings=False))
    return found.summary["baskets"], found.itemsets, made[0].endswith("_selected")


def before_the_load(*, copied):
    return 100, {"p": 100, "q": 100, "pq": 100}, copied


@pytest.mark.parametrize(
    ("made", "source", "load", "copied"),
    [
        (PARTITIONED, "sales", ATTACH, True),
        (PARTITIONED + "CREATE VIEW seen AS TABLE sales", "seen", ATTACH, True),
        (PARTITIONED, "early", ATTACH, False),
        (f"CREATE TABLE sales {COLUMNS}; CREATE TABLE early () INHERITS (sales)", "sales", INHERIT, True),
        (f"CREATE TABLE sales {COLUMNS}", "sales", INHERIT, False),
    ],
    ids=["partitioned", "view", "one partition", "parent", "first child"],
)
def test_a_table_that_gains_a_partition_or_a_child(postgres, url, schema, made, source, load, copied):
    postgres.run(made)
    fill(postgres)
    assert mined(f"{schema}.{source}", url, lambda: postgres.run(load)) == before_the_load(copied=copied)
    assert postgres.run("SELECT count(DISTINCT basket) FROM sales") == [(400,)]


def test_a_foreign_table(postgres, url, schema):
    [(folder,)] = postgres.run("SHOW data_directory")
    file = f"'{folder}/{schema}.txt'"
    postgres.run(f"""
        CREATE EXTENSION IF NOT EXISTS file_fdw; CREATE SERVER {schema} FOREIGN DATA WRAPPER file_fdw;
        CREATE FOREIGN TABLE sales {COLUMNS} SERVER {schema} OPTIONS (filename {file});
        COPY (SELECT * FROM late WHERE basket <= 200) TO {file}
    """)
    found = mined(f"{schema}.sales", url, lambda: postgres.run(f"COPY late TO {file}"))
    assert found == before_the_load(copied=True)


def test_a_policy_that_looks_outside_the_snapshot(postgres, url, schema):
    postgres.run(f"""
        CREATE SEQUENCE closed START 200; ALTER TABLE late ENABLE ROW LEVEL SECURITY;
        CREATE POLICY so_far ON late USING (basket <= (SELECT last_value FROM closed));
        CREATE ROLE {schema}_clerk LOGIN PASSWORD '{PASSWORD}' IN ROLE pg_read_all_data
    """)
    theirs = url.replace("owner", f"{schema}_clerk")
    found = mined(f"{schema}.late", theirs, lambda: postgres.run("SELECT setval('closed', 400)"))
    assert found == before_the_load(copied=True)


def test_tables_that_an_extension_keeps_are_copied(postgres, url, schema):
    """Stand-ins: an access method that is not `heap`, and an extension that is only named like Citus."""
    postgres.run(f"""
        CREATE ACCESS METHOD {schema} TYPE TABLE HANDLER heap_tableam_handler;
        CREATE TABLE sales {COLUMNS} USING {schema}
    """)
    fill(postgres)
    assert mined(f"{schema}.sales", url, lambda: None) == before_the_load(copied=True)
    postgres.run("ALTER TABLE sales RENAME TO early; CREATE TABLE sales AS TABLE early")
    postgres.run("UPDATE pg_extension SET extname = 'citus' WHERE extname = 'plpgsql'")
    try:
        assert mined(f"{schema}.sales", url, lambda: None) == before_the_load(copied=True)
    finally:
        postgres.run("UPDATE pg_extension SET extname = 'plpgsql' WHERE extname = 'citus'")
