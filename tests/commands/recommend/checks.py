"""Compares an engine's recommendations with DuckDB's."""

import random

import pyarrow

import basketsql
from tests.helpers import assert_same_rows, records, table_names


def check_same_as_duckdb(engine, duck, **more):
    rng, rows = random.Random(1), []
    for basket in range(500):
        who = rng.randrange(90)
        for item in set(rng.choices(["abcdEf", "dEfghij", "aghij"][who % 3], k=rng.randint(1, 3))):
            row = {
                "basket": basket,
                "who": f"{'cC'[who % 2]}{who}",
                "item": item,
                "aisle": "PqR"[ord(item) % 3],
            }
            rows.append({**row, "name": f"n{ord(item) // 2}", "paid": rng.randint(-9, 900) / 100})
    options = {"customer": "who", "basket": "basket", "item": "item", "label": "name", "taxonomy": "aisle"}
    options |= {"value": "paid", "holdout": "basket > 400", "eligible": "item <> 'h'", "exclude": "j"}
    options |= {"clusters": 3, "top": 3}
    table = pyarrow.Table.from_pylist(rows)
    with (
        basketsql.recommend(engine.load(table), db=engine.db, **options, **more) as found,
        basketsql.recommend(duck.load(table), db=duck.db, **options) as expected,
    ):
        for name in table_names(found):
            assert_same_rows(records(getattr(found, name)), records(getattr(expected, name)))
        assert found.summary["holdout"] == expected.summary["holdout"]
        return records(expected.clusters)
