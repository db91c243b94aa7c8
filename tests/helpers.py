import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import basketsql

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "basketsql"]
Mined = namedtuple("Mined", "itemsets rules summary")


def records(relation):
    rows = relation.collect() if hasattr(type(relation), "collect") else relation.fetchall()
    return [dict(zip(relation.columns, row, strict=True)) for row in rows]


def key(items):
    return "".join(map(str, items))


def digest(result):
    """Counts by itemset ('pq'), and rows by rule ('p=>q')."""
    with result:
        itemsets = {key(row["items"]): row["count"] for row in records(result.itemsets)}
        rules = {f"{key(row['antecedent'])}=>{key(row['consequent'])}": row for row in records(result.rules)}
        return Mined(itemsets, rules, result.summary)


def store(con, baskets, name="t"):
    """A table (basket, item). A basket is a list of items, or text with an item for each letter."""
    pairs = [(number, item) for number, basket in enumerate(baskets) for item in basket]
    con.execute(
        f"CREATE OR REPLACE TABLE {name} AS SELECT unnest(?) AS basket, unnest(?) AS item",
        [[number for number, _ in pairs], [item for _, item in pairs]],
    )


def mine_t(con, **options):
    return basketsql.mine("t", db=con, **{"basket": "basket", "item": "item", **options})


def mined(con, baskets, **options):
    store(con, baskets)
    return digest(mine_t(con, **options))


def scratch_tables(con):
    listing = "SELECT table_name FROM duckdb_tables() WHERE temporary UNION ALL SELECT view_name FROM duckdb_views()"
    return [name for (name,) in con.execute(listing).fetchall() if name.startswith("basketsql_")]


def cli(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
