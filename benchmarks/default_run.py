"""How good and how fast `mine` is with only basket and item, beside the `auto` of an earlier commit."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import basketsql
from benchmarks import data
from benchmarks.findings import JOURNEY, LONG, SHUFFLED, SHUFFLES, OtherHalf
from benchmarks.racing import print_table

_EARLIER = os.environ.get("BASKETSQL_EARLIER", "4fea0f7")
_ROOT = Path(__file__).parent.parent
_LEVELS = {"categories": "product_category", "types": "product_type", "products": "product_id"}
_HALF = "FROM ({}) WHERE item IS NOT NULL AND md5_number_lower(customer::VARCHAR) % 2 = {}"
_CARTS = """
    CREATE TEMPORARY TABLE held AS
    SELECT *, row_number() OVER (PARTITION BY basket ORDER BY md5(concat(basket, '|', item))) = 1 AS is_hidden
    FROM (SELECT DISTINCT basket, item {half} AND md5_number_lower(basket::VARCHAR) % 4 = 0)
    QUALIFY count(*) OVER (PARTITION BY basket) > 1"""


def _timed(con, table, **options):
    started = time.perf_counter()
    with basketsql.mine(table, db=con, **LONG, **options) as result:
        result.rules.aggregate("max(rule)").fetchall()
        result.findings.fetchall()
        return {**result.summary, "seconds": time.perf_counter() - started}


def _hit_rate(con, source, **options):
    """Rules come from half of the households. Each cart is a basket of the others, less one item."""
    con.execute(_CARTS.format(half=_HALF.format(source, 1)))
    with basketsql.mine(_HALF.format(source, 0), db=con, **LONG, **options) as result:
        offers = basketsql.suggest(result, carts="FROM held WHERE NOT is_hidden", top=10, **LONG).fetchall()
    hidden = set(con.sql("SELECT basket, item FROM held WHERE is_hidden").fetchall())
    return len(hidden & {row[:2] for row in offers}) / len(hidden)


def _apart(code, job, source, **options):
    """Runs one of the two functions above in a new process, on the package in the folder `code`."""
    command = [sys.executable, "-m", __name__, json.dumps([job.__name__, source, options])]
    environment = {**os.environ, "PYTHONPATH": str(code / "src")}
    return json.loads(subprocess.check_output(command, env=environment, cwd=_ROOT))


def earlier_code():
    folder = data.WORK / _EARLIER
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", _EARLIER, "src", "sql"], cwd=_ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def _holding(con, source):
    other = OtherHalf(con.sql(f"SELECT DISTINCT basket, item {_HALF.format(source, 1)}").fetchall())
    with basketsql.mine(_HALF.format(source, 0), db=con, **LONG) as result:
        return sum(other.holds(items) for (items,) in result.findings.select("items").limit(100).fetchall())


def _on_the_journey(con):
    earlier, rows = earlier_code(), []
    for table, column in _LEVELS.items():
        source, found = JOURNEY.format(column), _apart(_ROOT, _timed, table)
        runs = [(_ROOT, {}), (_ROOT, {"min_count": found["min_count"]}), (earlier, {"min_support": "auto"})]
        rounds = [[_apart(code, _timed, table, **given)["seconds"] for code, given in runs] for _ in range(3)]
        ours, told, before = map(statistics.median, zip(*rounds, strict=True))
        hits = [_apart(code, _hit_rate, source, min_support="auto") for code in (_ROOT, earlier)]
        figures = [found["min_count"], f"{found['findings']:,}", _holding(con, source), f"{ours:.1f}"]
        rows.append(
            [table, *figures, f"{ours / told:.2f}", f"{ours / before:.2f}", *(f"{each:.1%}" for each in hits)]
        )
    header = ["count", "findings", "of 100, hold", "seconds", "over the count given", f"over {_EARLIER}"]
    print_table("The default run", ["journey", *header, "hidden item in ten", f"in {_EARLIER}"], rows)


def default_run():
    data.prepare(*_LEVELS)
    with data.connect() as con:
        _on_the_journey(con)


def default_run_anywhere():
    hard = {
        "chess": {},
        "connect4": {},
        "mushroom": {},
        "online": {},
        "generated_100m": {"memory_limit": "2GB"},
    }
    data.prepare("types", "groceries", *hard)
    with data.connect() as con:
        rows = []
        for table in ("types", "groceries"):
            runs = (_timed(con, SHUFFLED.format(table=table, seed=seed)) for seed in range(SHUFFLES))
            rows.append([table, sum(run["findings"] > 0 for run in runs)])
        print_table("Shuffled", ["", f"runs with any finding, of {SHUFFLES}"], rows)
        runs = {table: _timed(con, table, **options) for table, options in hard.items()}
    names = ("min_count", "itemsets", "rules", "findings")
    rows = [
        [table, *(f"{run[name]:,}" for name in names), f"{run['seconds']:.1f}"] for table, run in runs.items()
    ]
    print_table("Dense and large data", ["", *names, "seconds"], rows)


if __name__ == "__main__":
    job, source, options = json.loads(sys.argv[1])
    with data.connect() as con:
        print(json.dumps({"_timed": _timed, "_hit_rate": _hit_rate}[job](con, source, **options)))
