"""Sequences and recommendations."""

import warnings
from functools import partial

import basketsql
from benchmarks import data
from benchmarks.contenders import stored
from benchmarks.growth import HEADER, rows_for
from benchmarks.racing import agreed, print_table, race

_FIFA_COUNT = 6321
_SHOPPING = {
    "customer": "household_id",
    "basket": "basket_id",
    "item": "product_id",
    "taxonomy": ["product_type", "product_category"],
    "value": "sales_value",
}
GOODS = "quantity > 0 AND product_type IS NOT NULL AND product_category IS DISTINCT FROM 'COUPON/MISC ITEMS'"
# What each split is for, and when its held-out rows start and end.
SPLITS = [
    ("for choosing settings", "2017-07-01", "2017-10-01"),
    ("reported", "2017-10-01", "2019-01-01"),
    ("a check", "2017-04-01", "2017-07-01"),
]


def command_run(con, afterwards, command, table, show, **options):
    result = getattr(basketsql, command)(table, db=con, **options)
    afterwards.callback(result.close)
    return getattr(result, show)


def _clicks(con):
    return [
        items
        for (items,) in con.execute("SELECT list(item ORDER BY place) FROM fifa GROUP BY basket").fetchall()
    ]


def _rusket(con, afterwards):
    import rusket

    with warnings.catch_warnings(action="ignore"):
        found = rusket.prefixspan(_clicks(con), _FIFA_COUNT)
    return stored(con, sequence=list(found["sequence"]), count=found["support"])


def _prefixspan(con, afterwards):
    from prefixspan import PrefixSpan

    found = PrefixSpan(_clicks(con)).frequent(_FIFA_COUNT)
    return stored(con, sequence=[each[1] for each in found], count=[each[0] for each in found])


def sequences():
    data.prepare("fifa", "journey")
    run = partial(command_run, command="sequences")
    fifa = partial(
        run,
        table="fifa",
        show="sequences",
        customer="basket",
        time="place",
        item="item",
        min_support="20%",
        rules=False,
    )
    timings = race(
        {"basketsql": fifa, "rusket": _rusket, "prefixspan": _prefixspan},
        "count(*), sum(count)",
        rounds=3,
        timeout=120,
    )
    agreed(timings)
    print_table(
        "FIFA at 20%",
        ["miner", "seconds"],
        [[name, each.failure or f"{each.seconds:.2f}"] for name, each in timings.items()],
    )
    visits = {"customer": "household_id", "time": "transaction_timestamp::DATE", "item": "product_category"}
    journey = partial(
        run, table="journey", show="rules", max_length=2, max_gap="30 days", memory_limit="2GB", **visits
    )
    print_table(
        "Sequence rules",
        HEADER,
        rows_for({"journey categories by household and day, 2GB": journey}, rounds=1),
    )


def split_options(start, end):
    where = f"{GOODS} AND transaction_timestamp < '{end}'"
    return {
        **_SHOPPING,
        "where": where,
        "holdout": f"transaction_timestamp >= '{start}'",
        "memory_limit": "2GB",
    }


def recommendations():
    data.prepare("journey", "products")
    rows = []
    for purpose, start, end in SPLITS:
        with data.connect() as con:
            found = basketsql.recommend("journey", db=con, **split_options(start, end)).summary["holdout"]
        precision, popularity = found["precision"], found["popularity_precision"]
        rows.append(
            [start, purpose, f"{precision:.1%}", f"{popularity:.1%}", f"{precision / popularity:.2f}"]
        )
    print_table(
        "Precision at 10", ["held out from", "split", "basketsql", "popularity", "times popularity"], rows
    )
