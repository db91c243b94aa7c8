"""The runs that people make most, beside the same runs on an earlier commit."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import basketsql
from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.customers import SPLITS, command_run, split_options
from benchmarks.default_run import earlier_code
from benchmarks.findings import LONG
from benchmarks.large import LARGE, SAME_ITEMSETS
from benchmarks.racing import OnOtherCode, agreed, print_table, race

_TINY = "basket,item\n1,a\n1,b\n2,a\n2,b\n3,a\n3,c\n4,a\n4,b\n4,c\n"
_CART = ["FLUID MILK WHITE ONLY", "BANANAS", "HOT DOG BUNS"]


def _row(title, now, before):
    return [title, f"{now:.3f}", f"{before:.3f}", round(now / before, 2)]


def _both(contender, check="count(*)", rounds=3):
    entrants = {"now": contender, "before": OnOtherCode(earlier_code(), contender)}
    return race(entrants, check, rounds=rounds, timeout=120)


def _seconds(title, timings):
    return _row(title, *(each.seconds for each in timings.values()))


def _one_cart(con, afterwards, command):
    """The first round, which is not timed, publishes."""
    if not con.sql("FROM duckdb_databases() WHERE database_name = 'mart'").fetchall():
        con.execute("ATTACH ':memory:' AS mart (READ_WRITE)")
        threshold = {"min_count": 95} if command == "mine" else {}
        getattr(basketsql, command)("types", db=con, **LONG, **threshold, into="mart.main.a").close()
    return basketsql.suggest("mart.main.a", db=con, cart=_CART)


def _tiny_runs():
    def run(code, path):
        line = [sys.executable, "-m", "basketsql", "mine", path, "--basket", "basket", "--item", "item"]
        started = time.perf_counter()
        subprocess.run(
            line, env={**os.environ, "PYTHONPATH": str(code / "src")}, capture_output=True, check=True
        )
        return time.perf_counter() - started

    codes = (Path(__file__).parent.parent, earlier_code())
    # As pip does when it installs.
    subprocess.run([sys.executable, "-m", "compileall", "-q", *(code / "src" for code in codes)], check=True)
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        print(_TINY, end="", file=file, flush=True)
        rounds = [[run(code, file.name) for code in codes] for _ in range(9)]
    return map(median, zip(*rounds, strict=True))


def earlier():
    data.prepare("journey", "types", *(table for _, table, _ in LARGE))
    rows = []
    for title, table, min_count in LARGE:
        timings = _both(partial(ours, table=table, min_count=min_count), SAME_ITEMSETS)
        agreed(timings)
        rows.append(_seconds(f"itemsets of 10M rows or more: {title}", timings))
    rows.append(["their geometric mean", "", "", f"{geometric_mean(row[-1] for row in rows):.2f}"])
    money = {"basket": "basket_id", "customer": "household_id", "value": "sales_value", "min_support": "auto"}
    for item in ("product_type", "product_id"):
        for show in ("findings", "rules"):
            run = partial(command_run, command="mine", table="journey", show=show, item=item, **money)
            rows.append(_seconds(f"{show} of {item}, with customer and value", _both(run, rounds=1)))
    rows.append(_row("a tiny file, from the command line", *_tiny_runs()))
    for command in ("mine", "related"):
        rows.append(
            _seconds(
                f"suggest one cart, from {command}", _both(partial(_one_cart, command=command), rounds=9)
            )
        )
    options = {"table": "journey", "show": "recommendations", **split_options(*SPLITS[1][1:])}
    timings = _both(partial(command_run, command="recommend", **options), rounds=1)
    rows += [_seconds("recommend", timings), _row("its GiB", *(each.gibibytes for each in timings.values()))]
    print_table("Beside the earlier commit: seconds", ["run", "now", "before", "ratio"], rows)
