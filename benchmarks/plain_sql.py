"""The macros that answer a question, beside what an analyst would otherwise run."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

import basketsql
from benchmarks import data
from benchmarks.default_run import earlier_code
from benchmarks.findings import LONG
from benchmarks.racing import print_table

_SELF_JOIN = """
    SELECT other.item, count(DISTINCT basket) FROM {table} AS one JOIN {table} AS other USING (basket)
    WHERE one.item = {item} GROUP BY ALL"""
# A best seller, a middling item and a rare one.
_ITEMS = """
    SELECT item FROM {table} WHERE item IS NOT NULL GROUP BY item
    QUALIFY row_number() OVER (ORDER BY count(*) DESC, item) IN (1, 100, 1000) ORDER BY count(*) DESC"""


def _seconds(*runs):
    """The median time of each, taking turns."""

    def timed(run):
        started = perf_counter()
        run()
        return perf_counter() - started

    return [median(each) for each in zip(*([timed(run) for run in runs] for _ in range(5)), strict=True)]


def _connect(table):
    con = data.connect()
    con.execute("ATTACH ':memory:' AS mart (READ_WRITE)")
    basketsql.related(table, db=con, **LONG, into="mart.main.box").close()
    return con, [item for (item,) in con.sql(_ITEMS.format(table=table)).fetchall()]


def _rows(table):
    # Before this process opens the file.
    environment = {**os.environ, "PYTHONPATH": str(earlier_code() / "src")}
    earlier = float(subprocess.check_output([sys.executable, "-m", __name__, table], env=environment))
    con, cart = _connect(table)

    def query(text):
        return lambda: con.sql(text).fetchall()

    def mine():
        with basketsql.mine(table, db=con, **LONG, min_count=5, max_length=2) as result:
            return result.findings.select("* EXCLUDE (theme)").fetchall()

    with con:
        findings, item = query(f"FROM pair_findings('{table}', basket, item)"), repr(cart[1])
        offers = query(f"FROM complete_cart('mart.main.box', {cart})")
        companions = query(f"FROM goes_with('{table}', basket, item, {item})")
        with basketsql.mine(
            table,
            db=con,
            **LONG,
            min_count=1,
            max_length=2,
            max_itemsets=10**8,
            max_rules=10**8,
        ) as every:
            assert (
                companions()
                == basketsql.show(every, item=cart[1]).select("* EXCLUDE (is_finding)").fetchall()
            )
        assert findings() == mine()
        assert offers() == basketsql.suggest("mart.main.box", db=con, cart=cart).fetchall()
        times = {
            "`pair_findings`; `mine`": _seconds(findings, mine),
            "`goes_with`; a self-join": _seconds(
                companions, query(_SELF_JOIN.format(table=table, item=item))
            ),
            "`complete_cart`; the earlier `suggest`": [*_seconds(offers), earlier],
        }
    return [[table, name, f"{a:.3f}", f"{b:.3f}", f"{a / b:.2f}"] for name, (a, b) in times.items()]


def plain_sql():
    data.prepare("types", "products")
    basketsql.install(data.DATABASE)
    print_table(
        "Plain SQL", ["", "", "the macro, s", "the other, s", "ratio"], _rows("types") + _rows("products")
    )


if __name__ == "__main__":
    con, cart = _connect(sys.argv[1])
    print(*_seconds(lambda: basketsql.suggest("mart.main.box", db=con, cart=cart).fetchall()))
