"""Whether `compare`, `by` and the history raise false alarms, what they find, and their cost."""

import datetime
import re
from functools import partial
from statistics import mean, median
from time import perf_counter

import basketsql
from basketsql.screens.leading import lead
from basketsql.screens.screen import first_screen
from benchmarks import data
from benchmarks.racing import print_table

_RUNS = 20
_TYPES = {"basket": "basket_id", "item": "product_type", "min_count": 50}
_HOLIDAYS = {"before": "week BETWEEN 40 AND 45", "after": "week BETWEEN 47 AND 52"}
_BAKING_OR_STUFFING = re.compile("STUFFING|SUGAR|FLOUR|MORSELS|BAKING|PIE FILLING")


def _halves(con, key, seed, **options):
    half = f"md5_number_lower(concat({key}, '-', {seed})) % 2"
    periods = {"before": f"{half} = 0", "after": f"{half} = 1"}
    with basketsql.compare("journey", db=con, **_TYPES, **periods, **options) as result:
        return result.summary["changed"]


def _stores(con, stores, seed):
    store = f"{stores.format(draw=f'md5_number_lower(concat(basket_id, {seed}))')} AS store"
    with basketsql.mine("journey", db=con, **_TYPES, by=store) as result:
        return result.summary["distinctive"]


def _false_alarms(con):
    trials = {
        "random halves of the baskets": partial(_halves, con, "basket_id"),
        "random halves of the households, with `customer`": partial(
            _halves, con, "household_id", customer="household_id"
        ),
        "the same without `customer`": partial(_halves, con, "household_id"),
        "5 equal stores at random": partial(_stores, con, "{draw} % 5"),
        "40 unequal stores at random": partial(_stores, con, "floor(40 * pow({draw} % 1000 / 1000, 2))"),
    }
    rows = [[name, sum(trial(seed) > 0 for seed in range(_RUNS))] for name, trial in trials.items()]
    print_table("False alarms", ["", f"runs with any, of {_RUNS}"], rows)


def _holidays(con):
    with basketsql.compare("journey", db=con, **_TYPES, **_HOLIDAYS) as result, result.reading() as reader:
        rules = [row[0] for row in first_screen(lead(reader), 20).rows]
    found = list(filter(_BAKING_OR_STUFFING.search, rules))
    print(f"Baking or stuffing in the holidays' top 20: {len(found)}\n")


def _nights(con):
    con.execute("ATTACH ':memory:' AS mart (READ_WRITE)")
    rows = []
    for first in ("2017-03-01", "2017-11-12"):
        listed, crossed, news = None, [], 0
        for night in range(18):
            day = datetime.date.fromisoformat(first) + datetime.timedelta(night)
            window = f"transaction_timestamp::DATE BETWEEN DATE '{day}' - 27 AND '{day}'"
            options = {**_TYPES, "min_count": 20, "max_length": 3, "into": f"mart.main.from_{first[5:7]}"}
            with basketsql.mine("journey", db=con, where=window, **options) as result:
                before, listed = (
                    listed,
                    {tuple(items) for (items,) in result.findings.select("items").fetchall()},
                )
                news += result.summary["new"] + result.summary["gone"]
            crossed += [len(listed ^ before)] if before else []
        rows.append([f"18 nights from {first}", len(listed), f"{mean(crossed):.0f}", news])
    print_table("Nights", ["", "findings", "come or go in a night", "new or gone in all"], rows)


def _refusals(con, days, by):
    refused, warned, into = [], 0, f"mart.main.guard_{days}_{len(by or '')}"
    for night in range(92):
        day = datetime.date(2017, 10, 1) + datetime.timedelta(night)
        window = f"transaction_timestamp BETWEEN DATE '{day}' - {days - 1} AND DATE '{day}' + 1"
        options = {**_TYPES, "where": window, "by": by, "max_length": 1, "rules": False, "into": into}
        try:
            with basketsql.mine("journey", db=con, **options) as result:
                warned += any("now have no baskets" in each for each in result.summary["warnings"])
        except basketsql.InputError:
            refused.append(f"{day:%-d %B}")
    return [", ".join(refused) or "none", warned]


def load_guard():
    data.prepare("journey")
    with data.connect() as con:
        con.execute("ATTACH ':memory:' AS mart (READ_WRITE)")
        month = "month(transaction_timestamp) AS month"
        rows = [
            [days, by or "", *_refusals(con, days, by)]
            for days in (28, 7)
            for by in (None, "store_id", month)
        ]
    print_table("The load guard", ["days in the window", "by", "nights refused", "nights warned"], rows)


def _seconds(*runs, rounds=3):
    """The median time of each, taking turns."""
    times = [[] for _ in runs]
    for _ in range(rounds):
        for run, own in zip(runs, times, strict=True):
            started = perf_counter()
            run()
            own.append(perf_counter() - started)
    return [f"{median(own):.2f}" for own in times]


def _costs(con):
    def run(command, **options):
        return lambda: command("journey", db=con, **_TYPES, **options).close()

    def loop():
        for (store,) in con.sql("SELECT DISTINCT store_id FROM journey").fetchall():
            run(basketsql.mine, where=f"store_id = {store}")()

    rows = []
    for name, periods in {
        "holidays": _HOLIDAYS,
        "half years": {"before": "week <= 26", "after": "week > 26"},
    }.items():
        for customer in (None, "household_id"):
            where = " OR ".join(periods.values())
            runs = (
                run(basketsql.compare, **periods, customer=customer),
                run(basketsql.mine, where=where, customer=customer),
            )
            rows.append([f"`compare`, {name}, customer {customer}", *_seconds(*runs)])
    rows.append(["`by` store", *_seconds(run(basketsql.mine, by="store_id"), loop, rounds=1)])
    print_table("Costs", ["", "s", "`mine` on the same rows, or in a loop, s"], rows)


def changes():
    data.prepare("journey")
    with data.connect() as con:
        _holidays(con)
        _nights(con)
        _costs(con)


def false_alarms():
    data.prepare("journey")
    with data.connect() as con:
        _false_alarms(con)
