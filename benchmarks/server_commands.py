"""The commands on the journey, on PostgreSQL beside DuckDB, and on Spark with ten times the rows."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import basketsql
from basketsql.commands.predict import PredictOptions
from basketsql.commands.predict.run import predictions
from benchmarks import data
from benchmarks.default_run import earlier_code
from benchmarks.racing import print_table
from tests.engines.servers import free_port, postgres_server, spark_session

_COLUMNS = {
    "basket": ("basket_id + copy * 100000000000", "BIGINT"),
    "customer": ("household_id + copy * 10000", "BIGINT"),
    "item": ("product_category", "TEXT"),
    "department": ("department", "TEXT"),
    "day": ("transaction_timestamp::DATE", "DATE"),
    "week": ("week::INTEGER", "INTEGER"),
}
_LONG = {"basket": "basket", "item": "item"}
_PORTED = {
    "sequences": {"customer": "customer", "time": "day", "item": "item", "max_length": 2},
    "recommend": {**_LONG, "customer": "customer", "taxonomy": "department"},
    "classify": {**_LONG, "target": "week > 46 AS is_holiday"},
}
_HEADINGS = ["run; beside", "seconds", "the other's", "ratio"]
_WEEKS = {"before": "week BETWEEN 40 AND 45", "after": "week BETWEEN 47 AND 52"}
_COMPARE = {**_LONG, **_WEEKS, "customer": "customer", "min_support": "1%"}


def _sales(times):
    """Each further copy has customers of its own, and lacks a different tenth of the lines."""
    columns = ", ".join(f"{value} AS {name}" for name, (value, _) in _COLUMNS.items())
    return f"""
        SELECT {columns} FROM journey, range({times}) AS copies (copy)
        WHERE copy = 0 OR hash(journey.rowid) % 10 <> copy"""


def _timed(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def _predict(result, table):
    """As a nightly job would have them: in a table, and not in Python."""
    with result.reading() as reader:
        predictions(reader, table, PredictOptions())


def _ported(db, table):
    seconds = {}
    for name, options in _PORTED.items():
        result, seconds[name] = _timed(getattr(basketsql, name), table, db=db, **options)
        with result:
            if name == "classify":
                seconds["predict"] = _timed(_predict, result, table)[1]
    return seconds


def _compare(code, url):
    environment = {**os.environ, "PYTHONPATH": str(code / "src")}
    line = [sys.executable, "-W", "ignore", "-c", _COMPARING, url]
    return float(subprocess.check_output(line, env=environment))


_COMPARING = f"""
import sys, basketsql
print(basketsql.compare("sales", db=sys.argv[1], **{_COMPARE}).summary["seconds"])"""


def _mine(db, **options):
    with basketsql.mine("sales", db=db, **_LONG, **options) as result:
        return result.summary


def _row(title, ours, other):
    return [title, f"{ours:.1f}", f"{other:.1f}", f"{ours / other:.2f}"]


def _mining(db, url):
    chosen = _mine(db)
    given = _mine(db, min_count=chosen["min_count"])
    compared = (_compare(code, url) for code in (Path(__file__).parent.parent, earlier_code()))
    return [
        _row("the default mine; with its count given", chosen["seconds"], given["seconds"]),
        _row("compare with customer; on the earlier commit", *compared),
    ]


def commands_on_postgres():
    import psycopg

    data.prepare("journey")
    with postgres_server() as url, psycopg.connect(url, autocommit=True) as server, data.connect() as con:
        con.execute(f"CREATE TEMPORARY TABLE sales AS {_sales(1)}")
        server.execute(f"CREATE TABLE sales ({', '.join(f'{k} {v}' for k, (_, v) in _COLUMNS.items())})")
        with server.cursor().copy("COPY sales FROM STDIN") as copy:
            for row in con.table("sales").fetchall():
                copy.write_row(row)
        server.execute("VACUUM ANALYZE sales")
        here, there = _ported(con, "sales"), _ported(url, "sales")
        rows = [_row(f"{name}; on DuckDB", there[name], here[name]) for name in here] + _mining(url, url)
    print_table("On PostgreSQL", _HEADINGS, rows)


@contextmanager
def _spark_with(**tables):
    """A session that holds these SELECTs as tables, and its URL. The table `few` is for warming up."""
    data.prepare("journey")
    port = free_port()
    settings = {
        "spark.driver.memory": "12g",
        "spark.sql.shuffle.partitions": "4",
        # No step may send more than its few figures to the driver, or broadcast a large table through it.
        "spark.driver.maxResultSize": "128m",
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
    }
    with tempfile.TemporaryDirectory() as folder, spark_session(**settings) as spark, data.connect() as con:
        for name, select in {"few": f"FROM ({_sales(1)}) WHERE customer % 20 = 0", **tables}.items():
            con.sql(select).write_parquet(f"{folder}/{name}.parquet")
            spark.read.parquet(f"{folder}/{name}.parquet").write.saveAsTable(name)
        yield spark, f"sc://127.0.0.1:{port}"


def commands_on_spark():
    with _spark_with(sales=_sales(1), sales_10=_sales(10)) as (spark, _):
        _, once, tenfold = (_ported(spark, name) for name in ("few", "sales", "sales_10"))
    rows = [_row(f"{name}, ten times over; once", tenfold[name], once[name]) for name in once]
    print_table("On Spark, local[2], warm", _HEADINGS, rows)


def mining_on_spark():
    with _spark_with(sales=_sales(1)) as (spark, url):
        basketsql.mine("few", db=spark, **_LONG).close()
        rows = _mining(spark, url)
    print_table("Mining on Spark, local[2], warm", _HEADINGS, rows)
