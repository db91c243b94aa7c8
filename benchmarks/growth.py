"""How time and memory grow, and what the variants cost."""

from functools import partial

import basketsql
from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.racing import print_table, race

HEADER = ["run", "rows found", "seconds", "peak GiB", "times the row above"]


def rows_for(contenders, rounds=3):
    timings = race(contenders, rounds=rounds, timeout=600)
    rows, before = [], None
    for name, timing in timings.items():
        if timing.failure:
            raise AssertionError(f"{name}: {timing.failure}")
        times = f"{timing.seconds / before:.1f}" if before else ""
        rows.append(
            [name, f"{timing.answer[0]:,}", f"{timing.seconds:.2f}", f"{timing.gibibytes:.2f}", times]
        )
        before = timing.seconds
    return rows


def scale():
    data.prepare("categories_7", "categories_70", "items_10k", "items_100k", "t10")
    capped = partial(ours, memory_limit="2GB")
    pairs = [
        {
            "journey categories 7 times over, 0.5%, 2GB": partial(
                capped, table="categories_7", min_support="0.5%"
            ),
            "70 times over, 103M rows": partial(capped, table="categories_70", min_support="0.5%"),
        },
        {
            "10,000 items, 4.8M rows, count 20": partial(ours, table="items_10k", min_count=20),
            "100,000 items": partial(ours, table="items_100k", min_count=20),
        },
        {
            "rules of T10I4D100K, 0.1%, confidence 0.9": partial(
                ours, table="t10", show="rules", min_count=100, min_confidence=0.9
            ),
            "0.02%, confidence 0.8": partial(
                ours, table="t10", show="rules", min_count=20, min_confidence=0.8
            ),
        },
    ]
    print_table("Growth", HEADER, [row for pair in pairs for row in rows_for(pair)])


_BY_STORE = {
    "basket": "basket_id",
    "item": "product_category",
    "min_support": "1%",
    "min_count": 20,
    "max_length": 3,
}


def _store_by_store(con, afterwards):
    con.execute("CREATE OR REPLACE TEMPORARY TABLE found (count BIGINT)")
    for (store,) in con.sql("SELECT DISTINCT store_id FROM journey").fetchall():
        with basketsql.mine(
            "journey", db=con, where=f"store_id = {store}", findings=False, **_BY_STORE
        ) as result:
            result.rules.select("count").insert_into("found")
    return con.table("found")


def variants():
    data.prepare("journey", "attributes")
    stores = {
        "journey categories by store, in one run": partial(
            ours, table="journey", show="rules", by="store_id", **_BY_STORE
        ),
        "a loop over the 457 stores": _store_by_store,
    }
    rows = rows_for(stores)
    assert rows[0][1] == rows[1][1], rows
    wide = partial(
        ours,
        table="attributes",
        basket=None,
        item=None,
        layout="attributes",
        min_support="27%",
        memory_limit="1GB",
    )
    rows += rows_for({"350,000 rows of 54 attributes, 27%, 1GB": wide})
    print_table("Variants", HEADER, rows)
