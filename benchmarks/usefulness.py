"""What the options for useful rules cost."""

from functools import partial

import basketsql
from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.growth import HEADER, rows_for
from benchmarks.racing import print_table

_CATEGORIES = {"basket": "basket_id", "item": "product_category"}


def usefulness():
    data.prepare("journey", "categories")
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
