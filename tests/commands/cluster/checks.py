"""Compares an engine's clusters with DuckDB's."""

import random

import pyarrow

import basketsql
from tests.commands.cluster.planted import planted_baskets
from tests.helpers import assert_same_rows, records, table_names


def check_same_as_duckdb(engine, duck, into=None, **more):
    rng, lines = random.Random(1), planted_baskets(1, groups=3, members=240, stray=3)[0].to_pylist()
    rows = [
        {
            "basket": f"{'bB'[row['basket'] % 2]}{row['basket']}",
            "who": row["basket"] // 2,
            "item": row["item"],
            "aisle": f"a{int(row['item'][1:]) // 2}",
            "paid": rng.randint(0, 900) / 100,
        }
        for row in lines
    ]
    table, options = (
        pyarrow.Table.from_pylist(rows),
        {"basket": "basket", "item": "item", "value": "paid", **more},
    )
    with (
        basketsql.cluster(engine.load(table), db=engine.db, into=into, **options) as found,
        basketsql.cluster(duck.load(table), db=duck.db, **options) as expected,
    ):
        for name in table_names(found):
            assert_same_rows(records(getattr(found, name)), records(getattr(expected, name)))
        assert found.summary["clusters"] > 1
        return records(expected.members)
