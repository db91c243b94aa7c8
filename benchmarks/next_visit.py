"""`recommend` with `repeats`, beside each customer's commonest items and TIFU-KNN."""

from functools import partial

import numpy
from scipy.sparse import csr_matrix
from sklearn.neighbors import kneighbors_graph

import basketsql
from benchmarks import data
from benchmarks.customers import GOODS, command_run
from benchmarks.racing import print_table, race

_VISITS = {"customer": "customer", "basket": "basket", "item": "item", "time": "time", "repeats": True}
_LINES = """
    CREATE TEMPORARY TABLE lines AS
    SELECT DISTINCT customer, basket, item, min(time) OVER (PARTITION BY basket) AS time FROM visits"""
_COMMONEST = """
    SELECT customer, item FROM lines WHERE time < $cut GROUP BY customer, item
    QUALIFY row_number() OVER (PARTITION BY customer ORDER BY count(*) DESC, max(time) DESC, item) <= 10"""
# A customer's baskets fall into 7 runs, and count less by 0.9 within a run and by 0.7 between runs.
_DECAYED = """
    WITH runs AS (
        SELECT *, ntile(7) OVER (PARTITION BY customer ORDER BY time DESC, basket) - 1 AS run
        FROM (SELECT DISTINCT customer, basket, time FROM lines WHERE time < $cut)
    ),
    weights AS (
        SELECT
            basket, 0.9 ^ (row_number() OVER (own ORDER BY time DESC, basket) - 1) / count(*) OVER own
                * 0.7 ^ run / (1 + max(run) OVER (PARTITION BY customer)) AS weight
        FROM runs WINDOW own AS (PARTITION BY customer, run)
    )
    SELECT customer, item, sum(weight) AS weight FROM lines JOIN weights USING (basket) GROUP BY ALL"""
# As `holdout` scores the lists.
_RECALL = """
    SELECT avg(recall) FROM (
        SELECT count(lists.item) / count(*) AS recall
        FROM (
            FROM lines WHERE time >= $cut AND customer IN (SELECT customer FROM lists)
            QUALIFY rank() OVER (PARTITION BY customer ORDER BY time, basket) = 1
        )
        LEFT JOIN lists USING (customer, item)
        GROUP BY customer
    )"""


def _tifu(con, cut):
    """Hu and others (2020): 0.7 of a customer's own vector, and 0.3 of the mean of the 300 nearest."""
    cells = con.execute(_DECAYED, {"cut": cut}).df()
    (rows, customers), (columns, items) = (cells[name].factorize() for name in ("customer", "item"))
    own = csr_matrix((cells["weight"], (rows, columns)))
    scores = 0.7 * own.toarray() + 0.3 / 300 * (kneighbors_graph(own, 300) @ own.toarray())
    best = numpy.argpartition(-scores, 10)[:, :10]
    return customers.repeat(10).to_frame(False, "customer").assign(item=items[best.ravel()])


def _recalls(con, cut):
    found = basketsql.recommend("visits", db=con, **_VISITS, holdout=f"time >= '{cut}'").summary["holdout"]
    con.execute(_LINES)
    others = []
    for lists in (_tifu(con, cut), con.execute(_COMMONEST, {"cut": cut}).df()):
        con.register("lists", lists)
        others += con.execute(_RECALL, {"cut": cut}).fetchall()[0]
    return [f"{each:.1%}" for each in (found["recall"], *others, found["popularity_recall"])]


def next_visit():
    data.prepare("journey")
    journey = f"SELECT household_id, basket_id, {{}}, transaction_timestamp FROM journey WHERE {GOODS}"
    online = (
        f"SELECT CustomerID, InvoiceNo, StockCode, InvoiceDate FROM '{data.public('online_retail.parquet')}' "
        f"WHERE Quantity > 0 AND CustomerID IS NOT NULL"
    )
    sources = {
        "journey products": (journey.format("product_id"), "2017-07-01", "2017-10-01"),
        "journey types": (journey.format("product_type"), "2017-07-01", "2017-10-01"),
        "Online Retail": (online, "2011-06-15", "2011-09-15"),
    }
    rows = []
    for name, (select, earlier, reported) in sources.items():
        for cut, end, visits in (
            (earlier, reported, 1),
            (reported, "2100-01-01", 1),
            (reported, "2100-01-01", 5),
        ):
            with data.connect() as con:
                con.execute(f"""
                    CREATE TEMPORARY TABLE visits AS FROM (
                        FROM ({select}) AS sales (customer, basket, item, time) WHERE time < '{end}'
                        QUALIFY count(DISTINCT basket) OVER (PARTITION BY item) >= 15
                    )
                    QUALIFY count(DISTINCT basket) FILTER (time < '{cut}')
                        OVER (PARTITION BY customer) >= {visits}""")
                rows.append([name, cut, visits, *_recalls(con, cut)])
    headings = [
        "",
        "held out from",
        "fewest visits",
        "basketsql",
        "TIFU-KNN",
        "own commonest",
        "best sellers",
    ]
    print_table("Recall of ten", headings, rows)


def _grouped(con, afterwards, item):
    con.execute(
        f"CREATE OR REPLACE TEMPORARY TABLE own AS "
        f"SELECT household_id, {item}, count(*) FROM journey GROUP BY ALL"
    )
    return con.table("own")


def next_visit_cost():
    data.prepare("journey")
    who = {
        "customer": "household_id",
        "basket": "basket_id",
        "time": "transaction_timestamp",
        "repeats": True,
    }
    rows = []
    for item in ("product_id", "product_type"):
        ours = partial(
            command_run, command="recommend", table="journey", show="recommendations", item=item, **who
        )
        own, plain = (
            each.seconds for each in race({"ours": ours, "plain": partial(_grouped, item=item)}).values()
        )
        rows.append([item, f"{own:.2f}", f"{plain:.3f}", f"{own / plain:.1f}"])
    print_table("With repeats", ["", "seconds", "one GROUP BY", "ratio"], rows)
