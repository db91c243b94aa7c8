"""What the options for useful rules cost, and how well the estimates behave on the Complete Journey."""

from functools import partial

import basketsql
from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.growth import HEADER, rows_for
from benchmarks.racing import print_table

_CATEGORIES = {"basket": "basket_id", "item": "product_category"}


def _costs():
    plain = partial(ours, table="journey", show="rules", min_confidence=0.3, **_CATEGORIES)
    rows = rows_for(
        {
            "rules of journey categories, 0.5%": partial(plain, min_support="0.5%"),
            "with customer and value": partial(
                plain, min_support="0.5%", customer="household_id", value="sales_value"
            ),
        }
    )
    for table, k in (("categories", 100), ("categories", 50_000), ("products", 1000), ("chess", 1000)):
        data.prepare(table)
        with data.connect() as con:
            count = basketsql.mine(table, db=con, basket="basket", item="item", most_frequent=k).summary[
                "min_count"
            ]
        run = partial(ours, table=table, show="rules")
        rows += rows_for(
            {
                f"{table}, min_count {count:,}": partial(run, min_count=count),
                f"most_frequent {k:,}": partial(run, most_frequent=k),
            }
        )
    print_table("Costs", HEADER, rows)


def _estimates(con):
    halves = {"before": "hash(basket_id) % 2 = 0", "after": "hash(basket_id) % 2 = 1"}
    changes = basketsql.compare("journey", db=con, min_support="0.5%", **_CATEGORIES, **halves).changes
    figures = {
        "random halves: % of rules with z beyond 3 either way": changes.aggregate(
            "100 * avg((abs(z) > 3)::INT)"
        ),
        "random halves: standard deviation of z": changes.std("z"),
    }
    print_table(
        "Estimates",
        ["figure", "value"],
        [[name, f"{each.fetchall()[0][0]:.3f}"] for name, each in figures.items()],
    )


def usefulness():
    data.prepare("journey", "categories")
    with data.connect() as con:
        _estimates(con)
    _costs()
