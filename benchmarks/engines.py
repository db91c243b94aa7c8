"""Journey categories at 0.5% on PostgreSQL and Spark, beside what their users would otherwise run."""

import tempfile
import threading
import time
from pathlib import Path

import basketsql
from benchmarks import data
from benchmarks.racing import print_table
from tests.engines.servers import postgres_server, spark_session

_OPTIONS = {"basket": "basket", "item": "item", "min_support": "0.5%", "rules": False}
_ITEMSETS = 16_867


def _seconds(db, table="categories"):
    started = time.perf_counter()
    with basketsql.mine(table, db=db, **_OPTIONS) as result:
        assert result.summary["itemsets"] == _ITEMSETS
    return time.perf_counter() - started


def _textbook(connection, deadline):
    """Each level by a k-way join of coded, indexed baskets. Returns the level at which time ran out."""
    import psycopg

    connection.execute("""
        SET work_mem = '256MB'; SET jit = off;
        CREATE TEMPORARY TABLE l1 AS
        SELECT item, CAST(row_number() OVER (ORDER BY count(DISTINCT basket)) AS INTEGER) AS i1
        FROM categories WHERE item IS NOT NULL GROUP BY item HAVING count(DISTINCT basket) >= 780;
        CREATE TEMPORARY TABLE held AS
        SELECT DISTINCT basket, i1 AS code FROM categories JOIN l1 USING (item);
        CREATE INDEX ON held (basket, code); ANALYZE held; ANALYZE l1""")
    for k in range(2, 8):
        prefix = "".join(f" AND x.i{n} = y.i{n}" for n in range(1, k - 1))
        columns = ", ".join(f"i{n}" for n in range(1, k + 1))
        joins = " ".join(
            f"JOIN held h{n} ON h{n}.basket = h1.basket AND h{n}.code = i{n}" for n in range(2, k + 1)
        )
        connection.execute(f"SET statement_timeout = {max(1, int(1000 * (deadline - time.perf_counter())))}")
        try:
            connection.execute(f"""
                CREATE TEMPORARY TABLE l{k} AS
                SELECT {columns}
                FROM (SELECT x.*, y.i{k - 1} AS i{k}
                      FROM l{k - 1} x JOIN l{k - 1} y ON y.i{k - 1} > x.i{k - 1}{prefix}) c
                JOIN held h1 ON h1.code = i1 {joins}
                GROUP BY {columns} HAVING count(*) >= 780;
                ANALYZE l{k}""")
        except psycopg.errors.QueryCanceled:
            return k
    return None


def postgres():
    import psycopg

    data.prepare("categories")
    with postgres_server() as url, psycopg.connect(url, autocommit=True) as connection, data.connect() as con:
        connection.execute("CREATE TABLE categories (basket BIGINT, item TEXT)")
        with connection.cursor().copy("COPY categories FROM STDIN") as copy:
            for row in con.sql("FROM categories").fetchall():
                copy.write_row(row)
        connection.execute("VACUUM ANALYZE categories")
        ours = _seconds(url)
        started = time.perf_counter()
        stopped = _textbook(connection, started + 11 * ours)
        textbook = f"{time.perf_counter() - started:.0f}" + (
            f", stopped in level {stopped} of 6" if stopped else ""
        )
    print_table(
        "PostgreSQL", ["method", "seconds"], [["basketsql", f"{ours:.1f}"], ["textbook k-way join", textbook]]
    )


def _stage(session, folder, table):
    path = str(Path(folder) / f"{table}.parquet")
    with data.connect() as con:
        con.table(table).write_parquet(path)
    session.read.parquet(path).createOrReplaceTempView(table)


def _shuffled_bytes(session):
    executors = session.sparkContext._jsc.sc().statusStore().executorList(True)
    return sum(executors.apply(n).totalShuffleWrite() for n in range(executors.size()))


def _mllib(session, timeout):
    from py4j.protocol import Py4JJavaError
    from pyspark.ml.fpm import FPGrowth

    started = time.perf_counter()
    timer = threading.Timer(timeout, session.sparkContext.cancelAllJobs)
    timer.start()
    try:
        baskets = session.sql("SELECT collect_set(item) AS items FROM categories_10 GROUP BY basket").cache()
        assert FPGrowth(minSupport=0.005).fit(baskets).freqItemsets.localCheckpoint().count() == _ITEMSETS
    except Py4JJavaError:
        if time.perf_counter() - started < timeout:
            raise
        return f"over {timeout:.0f}"
    finally:
        timer.cancel()
    return f"{time.perf_counter() - started:.0f}"


def spark():
    data.prepare("categories", "categories_10")
    rows = []
    settings = {"spark.driver.memory": "8g", "spark.sql.shuffle.partitions": "4"}
    with tempfile.TemporaryDirectory() as folder, spark_session(**settings) as session:
        for table in ("categories", "categories_10"):
            _stage(session, folder, table)
            before = _shuffled_bytes(session)
            seconds = _seconds(session, table)
            rows.append(
                [f"basketsql, {table}", f"{seconds:.0f}", f"{(_shuffled_bytes(session) - before) / 1e6:.0f}"]
            )
        rows.append(["MLlib FPGrowth, categories_10", _mllib(session, timeout=seconds + 5), ""])
    print_table("Spark, local[2]; the first run includes warming up", ["run", "seconds", "MB shuffled"], rows)


def cluster():
    data.prepare("categories")
    with tempfile.TemporaryDirectory() as folder, spark_session("local-cluster[2,1,1024]") as session:
        _stage(session, folder, "categories")
        print(f"\nTwo executors found the same {_ITEMSETS:,} itemsets in {_seconds(session):.0f} s.")
